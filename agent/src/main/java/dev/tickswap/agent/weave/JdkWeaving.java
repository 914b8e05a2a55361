package dev.tickswap.agent.weave;

import dev.tickswap.agent.internals.Members;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Applies one source's edits to the JDK at once, so that the source can test them before the application starts. */
public final class JdkWeaving implements Weaving {
    private final Map<String, List<Edit>> edits;
    private final Bridge bridge;
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private volatile boolean withdrawn;

    /** The JVM drops whatever a transformer throws. */
    private volatile @Nullable RuntimeException failure;

    /** Takes the edits by the internal name of their class, which the boot loader must have. */
    public JdkWeaving(Map<String, List<Edit>> edits, Bridge bridge) {
        this.edits = edits;
        this.bridge = bridge;
    }

    /** Weaves each class as it loads it, or afterwards if it was loaded. After a failure, call {@link #unweave}. */
    public void weave() throws UnmodifiableClassException {
        Weaver.add(this);
        retransform(false);
        RuntimeException thrown = failure;
        if (thrown != null) {
            throw thrown;
        }
    }

    /** Safe only while no scheduler of the application has an engine. */
    public void unweave() {
        withdrawn = true;
        try {
            retransform(true);
        } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
            // The hooks that remain find no watched scheduler, and do nothing.
        }
    }

    @Override
    public boolean covers(String name) {
        return edits.containsKey(name) && !withdrawn;
    }

    @Override
    public byte[] edit(Module module, String name, @Nullable Class<?> loaded, byte[] original) {
        seen.add(name);
        try {
            return ClassEditor.edit(
                    original, new ClassPlan(name, List.of(), edits.getOrDefault(name, List.of())), bridge);
        } catch (RuntimeException e) {
            failure = e;
            return original;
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
        Weaver.retransform(classes);
    }
}
