package dev.tickswap.agent.internals;

/** Makes every thread of the agent's, so that the application meets as little of them as can be. */
public final class AgentThreads {
    private AgentThreads() {}

    /** A daemon that is not started yet. It keeps nothing of its creator's, and no handler sees what it throws. */
    public static Thread create(String name, Runnable work) {
        return Privileged.get(() -> daemon(name, work));
    }

    private static Thread daemon(String name, Runnable work) {
        // In the root group, an application that counts or interrupts its own threads does not meet it.
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread thread = new Thread(root, work, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        thread.setUncaughtExceptionHandler((dead, cause) -> {});
        return thread;
    }

    public static boolean isOurs(Thread thread) {
        return thread.getClass() == Thread.class && thread.getName().startsWith("tickswap-");
    }
}
