package dev.tickswap.agent.source.wrapper;

import dev.tickswap.agent.internals.Lambdas;
import dev.tickswap.agent.probe.TaskFields;
import dev.tickswap.agent.probe.TaskNames;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.CatchingWrapper;
import dev.tickswap.agent.weave.ClassEditor;
import dev.tickswap.agent.weave.ClassPlan;
import dev.tickswap.agent.weave.Edit;
import dev.tickswap.agent.weave.SkippingWrapper;
import dev.tickswap.agent.weave.Step;
import dev.tickswap.agent.weave.Weaver;
import dev.tickswap.agent.weave.Weaving;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Field;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/*
 * Weaves the catch clause of a wrapper that swallows its task's throwable, as applications write to keep a periodic task
 * alive, and as Reactor and Kafka do; and the guard of one that skips its task while the last run is not over.
 *
 * Such a wrapper can have any name, and reading every class as it loads would slow every start. So the candidates are the
 * classes of the tasks that have been named, and they are examined only while something records, on JFR's thread. The
 * price is that what a wrapper catches before that, in about its first second, is missed. A class is retransformed only
 * if its class file shows such a place, and all that are found together in one step, since that pauses the JVM.
 */
public final class WrapperWeaving implements Weaving {
    private static final int MAX_WRAPPERS = 64;

    private final WeakIdentityMap<List<Edit>> wrappers = new WeakIdentityMap<>();
    private final Set<String> names = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Bridge bridge;
    private int woven;

    /** Empty between two calls of {@link #weaveNewWrappers}. */
    private final Set<Class<?>> changed = new LinkedHashSet<>();

    /** Examines the classes of the tasks that were first named since the last call. */
    public synchronized void weaveNewWrappers() {
        for (Class<?> type : TaskNames.takeNewClasses()) {
            try {
                if (woven < MAX_WRAPPERS) {
                    examine(type);
                }
            } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
                // Its loader was stopped, or lacks a class that it names. It stays a task like any other.
            }
        }
        try {
            Weaver.retransform(List.copyOf(changed));
        } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
            // The JVM has refused them, and they run as they did.
        } finally {
            changed.clear();
        }
    }

    @Override
    public boolean covers(String name) {
        return names.contains(name);
    }

    @Override
    public byte[] edit(Module module, String name, @Nullable Class<?> loaded, byte[] original) {
        List<Edit> edits = loaded == null ? null : wrappers.get(loaded);
        Bridge hooks = bridge;
        if (edits == null || hooks == null) {
            return original;
        }
        return ClassEditor.edit(original, new ClassPlan(name, List.of(), edits), hooks);
    }

    private void examine(Class<?> type) throws IOException, ReflectiveOperationException {
        Field[] tasks = TaskFields.tasksOf(type);
        if (tasks.length == 0) {
            return;
        }
        Lambdas.Target lambda = type.isHidden() ? Lambdas.target(type) : null;
        if (lambda != null) {
            examine(
                    type,
                    tasks,
                    Class.forName(lambda.className(), false, type.getClassLoader()),
                    lambda.method() + "(");
            return;
        }
        if (Runnable.class.isAssignableFrom(type)) {
            examine(type, tasks, type.getMethod("run").getDeclaringClass(), "run()");
        }
        if (Callable.class.isAssignableFrom(type)) {
            examine(type, tasks, type.getMethod("call").getDeclaringClass(), "call()");
        }
    }

    /** Looks at the method of {@code host} in which a task of this type does its work. */
    private void examine(Class<?> type, Field[] tasks, Class<?> host, String method)
            throws IOException, ReflectiveOperationException {
        // The JDK's and Spring's own wrappers either keep the throwable in a future, or are woven as they load.
        if (host.getModule() == Object.class.getModule()
                || host.getName().startsWith("org.springframework.scheduling.")) {
            return;
        }
        byte[] classFile;
        try (InputStream in = host.getResourceAsStream("/" + host.getName().replace('.', '/') + ".class")) {
            if (in == null) {
                return;
            }
            classFile = in.readAllBytes();
        }
        CatchingWrapper catching = CatchingWrapper.find(classFile, method);
        Edit guard = SkippingWrapper.find(classFile, method);
        if (tasks.length == 1 && (guard != null || (catching != null && catching.guardsItFirst()))) {
            TaskNames.blameWhatItWraps(type, tasks[0]);
        }
        if (catching != null) {
            add(host, classFile, Edit.atCatch(catching.method(), catching.callee(), Step.COPY, Step.hook("caught")));
        }
        if (guard != null) {
            add(host, classFile, guard);
        }
    }

    private void add(Class<?> host, byte[] classFile, Edit edit) throws ReflectiveOperationException {
        Bridge hooks = bridge;
        if (hooks == null) {
            hooks = Bridge.forLibrary(WrapperHooks.class);
            bridge = hooks;
            Weaver.add(this);
        }
        String name = host.getName().replace('.', '/');
        // On trial, since one edit that does not fit would cost the class its others.
        ClassEditor.edit(classFile, ClassPlan.of(name).with(edit), hooks);
        List<Edit> own = wrappers.putIfAbsent(host, new CopyOnWriteArrayList<>());
        if (!own.contains(edit)) {
            own.add(edit);
            woven++;
            names.add(name);
            changed.add(host);
        }
    }
}
