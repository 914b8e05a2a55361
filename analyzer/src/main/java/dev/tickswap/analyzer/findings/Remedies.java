package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The parts of advice that depend on what a scheduler is, so that none is told to set what it does not have. */
public final class Remedies {
    private Remedies() {}

    /** How to give a scheduler more threads, to follow "or "; empty if it cannot have more. */
    public static Optional<String> moreThreads(SchedulerSummary scheduler) {
        return Optional.ofNullable(
                switch (scheduler.kind()) {
                    case TIMER -> "move to a ScheduledThreadPoolExecutor with several threads";
                    case QUARTZ -> "raise org.quartz.threadPool.threadCount";
                    case FORK_JOIN, NETTY_LOOP, NETTY_WHEEL, KAFKA, HTTP_CLIENT -> null;
                    default -> poolThreads(scheduler);
                });
    }

    private static @Nullable String poolThreads(SchedulerSummary scheduler) {
        if (scheduler.name().equals("CompletableFutureDelayScheduler")) {
            return null;
        }
        // Spring Boot's own scheduler has this name.
        return scheduler.name().equals("scheduling")
                ? "give the pool more core threads (spring.task.scheduling.pool.size)"
                : "give the pool more core threads";
    }

    /** A sentence that says how to put agent options into effect. */
    public static String swap(String options) {
        return "To apply it without a restart, run tickswap swap PID " + options + " on that host.";
    }

    /** The call that stops a scheduler of this kind. */
    public static String stopCall(SchedulerSummary scheduler) {
        return switch (scheduler.kind()) {
            case TIMER -> "cancel()";
            case NETTY_WHEEL -> "stop()";
            case NETTY_LOOP -> "shutdownGracefully()";
            case HTTP_CLIENT, KAFKA -> "close()";
            default -> "shutdown()";
        };
    }

    /** What its users call a scheduler of this kind. */
    public static String noun(SchedulerSummary scheduler) {
        return switch (scheduler.kind()) {
            case TIMER -> "Timer";
            case NETTY_WHEEL -> "HashedWheelTimer";
            case NETTY_LOOP -> "event loop";
            case HTTP_CLIENT -> "HttpClient";
            case KAFKA -> "SystemTimer";
            case QUARTZ -> "Quartz scheduler";
            default -> "pool";
        };
    }
}
