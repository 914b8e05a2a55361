package dev.tickswap.agent;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/**
 * Starts the agent in a class loader of its own. The JDK's packages are opened to that loader alone, and this class,
 * which shares the application's unnamed module, gains nothing.
 */
public final class TickswapAgent {
    private static final String INSTALLER = "dev.tickswap.agent.install.Installer";

    /** Kept so that a second attach finds the first. */
    private static @Nullable ClassLoader loader;

    private TickswapAgent() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Class.forName(INSTALLER).getMethod("usage").invoke(null);
    }

    public static void premain(@Nullable String options, Instrumentation instrumentation) throws Exception {
        start("premain", options, instrumentation);
    }

    public static void agentmain(@Nullable String options, Instrumentation instrumentation) throws Exception {
        start("agentmain", options, instrumentation);
    }

    private static synchronized void start(String entry, @Nullable String options, Instrumentation instrumentation)
            throws Exception {
        if (loader == null) {
            try {
                loader = new AgentLoader(
                        TickswapAgent.class.getProtectionDomain().getCodeSource());
            } catch (SecurityException e) {
                System.err.println("tickswap: the security policy must grant the agent's jar AllPermission;"
                        + " the application runs on the JDK's own timers");
                return;
            }
        }
        Class.forName(INSTALLER, true, loader)
                .getMethod(entry, String.class, Instrumentation.class)
                .invoke(null, options, instrumentation);
    }
}
