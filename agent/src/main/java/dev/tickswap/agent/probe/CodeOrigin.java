package dev.tickswap.agent.probe;

import dev.tickswap.core.code.Libraries;
import org.jspecify.annotations.Nullable;

/** Whose code a class is, from the least telling in a name to the most. */
public enum CodeOrigin {
    AGENT,
    JDK,
    /** A library that schedules or wraps tasks on the application's behalf. */
    LIBRARY,
    APPLICATION;

    public static CodeOrigin of(Class<?> type) {
        // Not by its loader, which a security manager may refuse to tell.
        Module module = type.getModule();
        return module == CodeOrigin.class.getModule() ? AGENT : of(type.getName(), module.getName());
    }

    /** Whether this names a class that the agent defined in the JDK for woven code to call. */
    public static boolean isBridge(String name) {
        return name.startsWith("java.util.") && name.contains(".Tickswap");
    }

    public static CodeOrigin of(String name, @Nullable String module) {
        if (Libraries.contains(name)) {
            return LIBRARY;
        }
        return module != null && (module.startsWith("java.") || module.startsWith("jdk.")) ? JDK : APPLICATION;
    }
}
