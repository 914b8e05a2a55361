package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.core.config.SchedulerKind;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that rules know of one kind of scheduler, so that none is told to set what it does not have.
 *
 * @param noun what its users call it
 * @param stopCall the call that stops it
 * @param moreThreads how to give it more threads, to follow "or "; null if it cannot have more
 * @param fixedDelayCall the call that repeats a task without making up missed runs
 * @param skipMissedRuns how to keep a fixed-rate task from making them up
 */
public record KindTraits(
        String noun,
        String stopCall,
        @Nullable String moreThreads,
        String fixedDelayCall,
        String skipMissedRuns,
        Set<Trait> traits) {

    public enum Trait {
        /** It logs what a task throws. */
        LOGS_FAILURES,
        /** Its thread also does I/O and plain tasks, and it comes in groups of two for each core. */
        EVENT_LOOP,
        /** It has one thread, which it starts itself, and a fixed delay counts from the start of a run. */
        LIKE_TIMER,
        /** A periodic task's runs can overlap. */
        OVERLAPS_RUNS,
        /** It is a hashed wheel that wakes at each tick, and its constructor takes the tick. */
        TICKS,
        /** It has a wheel whose shape cannot be set. */
        FIXED_WHEEL
    }

    private static final String FIXED_DELAY = "scheduleWithFixedDelay";
    private static final String TIMER_DELAY = "schedule(task, delay, period)";

    public static KindTraits of(SchedulerSummary scheduler) {
        return of(scheduler.kind());
    }

    public static KindTraits of(SchedulerKind kind) {
        return switch (kind) {
            case EXECUTOR, UNKNOWN -> usual("pool", "shutdown()", "give the pool more core threads");
            case FORK_JOIN -> usual("pool", "shutdown()", null);
            case NETTY_LOOP -> usual("event loop", "shutdownGracefully()", null, Trait.EVENT_LOOP);
            case NETTY_WHEEL -> usual("HashedWheelTimer", "stop()", null, Trait.LOGS_FAILURES, Trait.TICKS);
            case KAFKA -> usual("SystemTimer", "close()", null, Trait.LOGS_FAILURES, Trait.FIXED_WHEEL);
            case HTTP_CLIENT -> usual("HttpClient", "close()", null);
            case TIMER ->
                new KindTraits(
                        "Timer",
                        "cancel()",
                        "move to a ScheduledThreadPoolExecutor with several threads",
                        TIMER_DELAY,
                        "use " + TIMER_DELAY + " instead of scheduleAtFixedRate",
                        Set.of(Trait.LIKE_TIMER));
            case QUARTZ ->
                new KindTraits(
                        "Quartz scheduler",
                        "shutdown()",
                        "raise org.quartz.threadPool.threadCount",
                        FIXED_DELAY,
                        "lower org.quartz.jobStore.misfireThreshold, and give the trigger a misfire instruction that skips them",
                        Set.of(Trait.LOGS_FAILURES, Trait.OVERLAPS_RUNS));
        };
    }

    private static KindTraits usual(String noun, String stopCall, @Nullable String moreThreads, Trait... traits) {
        String skip = "use " + FIXED_DELAY + " instead of scheduleAtFixedRate";
        return new KindTraits(noun, stopCall, moreThreads, FIXED_DELAY, skip, Set.of(traits));
    }

    public static boolean has(SchedulerSummary scheduler, Trait trait) {
        return of(scheduler).traits.contains(trait);
    }

    /** The kind's {@link #moreThreads}, but for two pools that are known by their names. */
    public static Optional<String> moreThreadsFor(SchedulerSummary scheduler) {
        Optional<String> remedy = Optional.ofNullable(of(scheduler).moreThreads);
        return switch (scheduler.kind() == SchedulerKind.EXECUTOR ? scheduler.name() : "") {
            case "CompletableFutureDelayScheduler" -> Optional.empty();
            case "scheduling" -> remedy.map(threads -> threads + " (spring.task.scheduling.pool.size)");
            default -> remedy;
        };
    }
}
