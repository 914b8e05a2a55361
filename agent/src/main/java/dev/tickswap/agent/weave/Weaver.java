package dev.tickswap.agent.weave;

import dev.tickswap.agent.internals.Members;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The agent's only transformer. It stays registered, so that the edits survive another agent's retransformation. */
public final class Weaver implements ClassFileTransformer {
    private static final Weaver INSTANCE = new Weaver();

    /** An array, because an iterator's class could load in the middle of a transformation. */
    private volatile Weaving[] weavings = {};

    private Weaver() {}

    /** Applies a weaving to the classes that load, or are retransformed, from now on. */
    public static synchronized void add(Weaving weaving) {
        Weaving[] more = Arrays.copyOf(INSTANCE.weavings, INSTANCE.weavings.length + 1);
        more[more.length - 1] = weaving;
        if (more.length == 1) {
            Members.instrumentation().addTransformer(INSTANCE, true);
        }
        INSTANCE.weavings = more;
    }

    /** Changes the classes in one step, so that no timer sees some of the hooks and not the others. */
    public static void retransform(List<Class<?>> classes) throws UnmodifiableClassException {
        if (!classes.isEmpty()) {
            Members.instrumentation().retransformClasses(classes.toArray(new Class<?>[0]));
        }
    }

    /**
     * Ends all hooks, and takes our edits out of every class. Other agents' edits stay, as the JVM applies them anew.
     *
     * @return the names of the classes that the JVM refused to restore. Their hooks do nothing.
     */
    public static List<String> restoreAll() {
        List<Class<?>> classes = Bridge.disconnectAll();
        Members.instrumentation().removeTransformer(INSTANCE);
        for (Class<?> type : Members.instrumentation().getAllLoadedClasses()) {
            String name = type.getName().replace('.', '/');
            if (Arrays.stream(INSTANCE.weavings).anyMatch(weaving -> weaving.covers(name))) {
                classes.add(type);
            }
        }
        // One class that fails would keep all of them as they are.
        return tryToRetransform(classes)
                ? List.of()
                : classes.stream()
                        .filter(type -> !tryToRetransform(List.of(type)))
                        .map(Class::getName)
                        .toList();
    }

    private static boolean tryToRetransform(List<Class<?>> classes) {
        try {
            retransform(classes);
            return true;
        } catch (UnmodifiableClassException | RuntimeException | Error e) {
            return false;
        }
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> loaded,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        byte[] woven = original;
        for (Weaving weaving : weavings) {
            if (name != null && weaving.covers(name)) {
                woven = weaving.edit(module, name, loaded, woven);
            }
        }
        return woven == original ? null : woven;
    }
}
