package dev.tickswap.agent.weave;

import dev.tickswap.agent.internals.Members;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Applies one source's edits to the JDK. It stays registered, so that they survive another agent's retransformation. */
public final class Weaver implements ClassFileTransformer {
    private final Instrumentation instrumentation;
    private final Map<String, List<Edit>> edits;
    private final Bridge bridge;
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    /** The JVM drops whatever a transformer throws. */
    private volatile @Nullable RuntimeException failure;

    /** Takes the edits by the internal name of their class, which the boot loader must have. */
    public Weaver(Instrumentation instrumentation, Map<String, List<Edit>> edits, Bridge bridge) {
        this.instrumentation = instrumentation;
        this.edits = edits;
        this.bridge = bridge;
    }

    /** Weaves each class as it loads it, or afterwards if it was loaded. After a failure, call {@link #unweave}. */
    public void weave() throws UnmodifiableClassException {
        instrumentation.addTransformer(this, true);
        retransform(false);
        RuntimeException thrown = failure;
        if (thrown != null) {
            throw thrown;
        }
    }

    /** Safe only while no scheduler of the application has an engine. */
    public void unweave() {
        try {
            if (instrumentation.removeTransformer(this)) {
                retransform(true);
            }
        } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
            // The hooks that remain find no watched scheduler, and do nothing.
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        List<Edit> own = loader == null && name != null ? edits.get(name) : null;
        if (own == null || name == null) {
            return null;
        }
        seen.add(name);
        try {
            return ClassEditor.edit(original, own, bridge);
        } catch (RuntimeException e) {
            failure = e;
            return null;
        }
    }

    private void retransform(boolean all) throws UnmodifiableClassException {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : edits.keySet()) {
            Class<?> type = Members.type(name.replace('/', '.'));
            if (all || !seen.contains(name)) {
                classes.add(type);
            }
        }
        if (!classes.isEmpty()) {
            instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
        }
    }
}
