package dev.tickswap.agent.weave;

import org.jspecify.annotations.Nullable;

/** Edits for some classes, which the {@link Weaver} applies whenever one of them is loaded or retransformed. */
public interface Weaving {
    /** Takes an internal name. It is asked of every class that the JVM loads, so it must load none itself. */
    boolean covers(String name);

    /**
     * Returns the woven class file, or {@code original} to leave it as it is.
     *
     * @param loaded null if the class is loading now
     */
    byte[] edit(Module module, String name, @Nullable Class<?> loaded, byte[] original);
}
