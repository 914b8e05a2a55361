package dev.tickswap.agent.source.executor;

import dev.tickswap.core.config.Settings;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How far the order of a task can be trusted to be that of a deadline which the agent can read, and what to say if that is
 * not far enough. A higher rank is trusted less.
 */
record Ordering(int rank, String obstacle) {
    static final Ordering PLAIN = new Ordering(0, "");
    static final Ordering OTHER_POOL = unfit("it was given another executor's task");
    static final Ordering QUEUED_TWICE = unfit("it was given a task that it already held");
    static final Ordering DIRECT_WAITER = unfit("a thread of the application was waiting on its queue");
    static final Ordering UNKNOWN = unfit("it was given a task that the agent had no memory or stack to examine");

    private static final int KNOWN_WRAPPER = 1;
    private static final int WRAPPER = 2;
    private static final int UNFIT = 3;

    /** Wrappers whose {@code getDelay} and {@code compareTo} only ask the task inside, and whose equality is identity. */
    private static final Set<String> KNOWN = Set.of(
            "org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler$DelegatingRunnableScheduledFuture");

    /** For a task of this class, of which the JDK's own task inside is known or not. */
    static Ordering of(Class<?> type, boolean hasInner) {
        String name = type.getName();
        if (!hasInner) {
            return unfit("it was given a task with its own ordering (" + name + ")");
        }
        return KNOWN.contains(name)
                ? new Ordering(KNOWN_WRAPPER, "it decorates its tasks (" + name + "), and decorated=none is set")
                : new Ordering(
                        WRAPPER,
                        "it was given a task with its own ordering (" + name
                                + "); if that is the order of the task inside, set decorated=all");
    }

    /** Why an engine cannot have such a task under these settings, or null if it can. */
    @Nullable
    String obstacleUnder(Settings settings) {
        Settings.Decorated decorated = settings.decorated();
        int trusted = decorated == Settings.Decorated.ALL
                ? WRAPPER
                : decorated == Settings.Decorated.KNOWN ? KNOWN_WRAPPER : 0;
        return rank > trusted ? obstacle : null;
    }

    private static Ordering unfit(String obstacle) {
        return new Ordering(UNFIT, obstacle);
    }
}
