package dev.tickswap.agent.trust.programs;

/** Installs a security manager after the agent has started, as some servers do. */
public final class Guarded {
    private Guarded() {}

    @SuppressWarnings("removal")
    public static void main(String[] arguments) throws InterruptedException {
        System.setSecurityManager(new SecurityManager());
        Basics.main(arguments);
    }
}
