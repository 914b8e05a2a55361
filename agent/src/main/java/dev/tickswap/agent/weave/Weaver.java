package dev.tickswap.agent.weave;

import dev.tickswap.agent.internals.Members;
import dev.tickswap.agent.source.executor.ExecutorHooks;
import dev.tickswap.agent.source.timer.TimerHooks;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Weaves the JDK's schedulers. It stays registered, so that the edits survive another agent's retransformation. */
public final class Weaver implements ClassFileTransformer {
    private final Instrumentation instrumentation;
    private final Map<String, List<Edit>> edits = new HashMap<>();
    private final Bridge executorBridge;
    private final Bridge timerBridge;
    private final List<Class<?>> classes = new ArrayList<>();
    /** The JVM drops whatever a transformer throws. */
    private volatile @Nullable RuntimeException failure;

    public Weaver(Instrumentation instrumentation) throws ReflectiveOperationException {
        this.instrumentation = instrumentation;
        this.executorBridge = new Bridge(ScheduledThreadPoolExecutor.class, ExecutorHooks.class);
        this.timerBridge = new Bridge(Timer.class, TimerHooks.class);
        edits.putAll(ExecutorEdits.all());
        edits.putAll(TimerEdits.all());
        for (String name : edits.keySet()) {
            classes.add(Members.type(name.replace('/', '.')));
        }
    }

    /** Changes every class in one step. After a failure some may be changed, until {@link #unweave}. */
    public void weave() throws UnmodifiableClassException {
        instrumentation.addTransformer(this, true);
        instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
        RuntimeException thrown = failure;
        if (thrown != null) {
            throw thrown;
        }
    }

    /** Safe only while no scheduler of the application has an engine. */
    public void unweave() throws UnmodifiableClassException {
        if (instrumentation.removeTransformer(this)) {
            instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        List<Edit> own = loader == null && redefined != null ? edits.get(name) : null;
        if (own == null || name == null) {
            return null;
        }
        try {
            return ClassEditor.edit(
                    original, own, name.startsWith("java/util/concurrent/") ? executorBridge : timerBridge);
        } catch (RuntimeException e) {
            failure = e;
            return null;
        }
    }
}
