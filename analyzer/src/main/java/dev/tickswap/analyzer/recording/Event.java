package dev.tickswap.analyzer.recording;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One event of a recording; {@code docs/events.md} gives the meaning of each field. A name that JFR lost, as it can
 * where one chunk ends and the next begins, reads {@link #UNKNOWN}.
 */
public interface Event {
    String UNKNOWN = "unknown";

    /** When the event began, in nanoseconds since the epoch. Within one recording it ignores wall-clock steps. */
    long timeNanos();

    /** An event that belongs to one scheduler. */
    interface OfScheduler extends Event {
        long schedulerId();
    }

    /** An event that belongs to one task on one scheduler. */
    interface OfTask extends OfScheduler {
        String task();
    }

    record Add(
            long timeNanos,
            long schedulerId,
            long timerId,
            String task,
            long delayNanos,
            long periodNanos,
            boolean fixedRate)
            implements OfTask {}

    /**
     * One run of a task.
     *
     * @param outsideSample it was kept only because it was long, very late or failed, so it stands for no other fires
     * @param threadId JFR's number for the thread that ran it
     */
    record Fire(
            long timeNanos,
            long schedulerId,
            long timerId,
            String task,
            long runNanos,
            long skewNanos,
            long periodNanos,
            boolean fixedRate,
            long busyNanos,
            long freeForNanos,
            @Nullable String blockedBy,
            long blockedForNanos,
            long tickDelayNanos,
            long clockStepNanos,
            long handOffNanos,
            boolean outsideSample,
            long threadId)
            implements OfTask {

        /** A fire with the fields of format 1. */
        public Fire(
                long timeNanos,
                long schedulerId,
                long timerId,
                String task,
                long runNanos,
                long skewNanos,
                long periodNanos,
                boolean fixedRate,
                long busyNanos,
                long freeForNanos,
                @Nullable String blockedBy,
                long blockedForNanos,
                long tickDelayNanos,
                long clockStepNanos) {
            this(
                    timeNanos,
                    schedulerId,
                    timerId,
                    task,
                    runNanos,
                    skewNanos,
                    periodNanos,
                    fixedRate,
                    busyNanos,
                    freeForNanos,
                    blockedBy,
                    blockedForNanos,
                    tickDelayNanos,
                    clockStepNanos,
                    0,
                    false,
                    0);
        }
    }

    record Cancel(long timeNanos, long schedulerId, long timerId, String task, boolean retained) implements OfTask {}

    record Cascade(long timeNanos, long schedulerId, long durationNanos, int level, long moved)
            implements OfScheduler {}

    /** {@code levels} is empty without a wheel, and {@code longestRun} null when nothing runs. */
    record Stats(
            long timeNanos,
            long schedulerId,
            String name,
            String kind,
            String createdAt,
            long createdEpochMillis,
            String state,
            Setup setup,
            Totals totals,
            long depth,
            long cancelledHeld,
            long peakDepth,
            long maxSkewNanos,
            List<Long> levels,
            long running,
            @Nullable Run longestRun,
            int generation,
            long generationStartEpochMillis,
            long lostReports)
            implements OfScheduler {

        /** Statistics with the fields of format 1. */
        public Stats(
                long timeNanos,
                long schedulerId,
                String name,
                String kind,
                String createdAt,
                long createdEpochMillis,
                String state,
                Setup setup,
                Totals totals,
                long depth,
                long cancelledHeld,
                long peakDepth,
                long maxSkewNanos,
                List<Long> levels,
                long running,
                @Nullable Run longestRun) {
            this(
                    timeNanos,
                    schedulerId,
                    name,
                    kind,
                    createdAt,
                    createdEpochMillis,
                    state,
                    setup,
                    totals,
                    depth,
                    cancelledHeld,
                    peakDepth,
                    maxSkewNanos,
                    levels,
                    running,
                    longestRun,
                    0,
                    createdEpochMillis,
                    0);
        }

        /** A run that is in progress. */
        public record Run(String task, long timerId, long forNanos, String thread) {}

        public boolean ended() {
            return !state.equals("running") && !state.equals("shutdown");
        }
    }

    record Created(long timeNanos, long schedulerId, String kind, String createdAt, String engine)
            implements OfScheduler {}

    /**
     * A scheduler's move, with its tasks, to another engine, policy or tick.
     *
     * @param cause {@code swap}, {@code auto-tick} or {@code fallback}
     */
    record EngineChanged(
            long timeNanos,
            long schedulerId,
            long durationNanos,
            int generation,
            String fromEngine,
            String engine,
            String cause,
            @Nullable String reason,
            long tasks,
            long dropped,
            long longestStallNanos,
            long tickNanos)
            implements OfScheduler {}

    /** One timed call of {@code schedule} or {@code cancel}, which stands for {@code weight} calls. */
    record CallCost(long timeNanos, long schedulerId, String call, long costNanos, int weight) implements OfScheduler {}

    record Ended(long timeNanos, long schedulerId, String state) implements OfScheduler {}

    /** A failure that ended a periodic task or a Timer is repeated in every later chunk. */
    record Failure(
            long timeNanos,
            long schedulerId,
            long timerId,
            String task,
            String exception,
            String rootCause,
            boolean periodic,
            boolean timerDied,
            long failedEpochMillis,
            boolean handled)
            implements OfTask {

        /** A failure with the fields of format 1. */
        public Failure(
                long timeNanos,
                long schedulerId,
                long timerId,
                String task,
                String exception,
                String rootCause,
                boolean periodic,
                boolean timerDied,
                long failedEpochMillis) {
            this(
                    timeNanos,
                    schedulerId,
                    timerId,
                    task,
                    exception,
                    rootCause,
                    periodic,
                    timerDied,
                    failedEpochMillis,
                    false);
        }
    }

    record ClockStep(long timeNanos, long schedulerId, long stepNanos) implements OfScheduler {}

    /** Of {@code forgotten}, only the adds, fires and cancels are known. */
    record Agent(
            long timeNanos,
            int formatVersion,
            String agentVersion,
            String options,
            boolean attached,
            long startedEpochMillis,
            String host,
            long pid,
            String javaVersion,
            long forgottenSchedulers,
            Totals forgotten,
            long lostReports,
            List<String> noEffect)
            implements Event {

        /** An agent with the fields of format 1. */
        public Agent(
                long timeNanos,
                int formatVersion,
                String agentVersion,
                String options,
                boolean attached,
                long startedEpochMillis,
                String host,
                long pid,
                String javaVersion,
                long forgottenSchedulers,
                Totals forgotten) {
            this(
                    timeNanos,
                    formatVersion,
                    agentVersion,
                    options,
                    attached,
                    startedEpochMillis,
                    host,
                    pid,
                    javaVersion,
                    forgottenSchedulers,
                    forgotten,
                    0,
                    List.of());
        }
    }

    /** A timer facility that the JVM uses and the agent does not record. */
    record Unseen(long timeNanos, String name, String evidence) implements Event {}

    record ProcessCpu(long timeNanos, long cpuNanos) implements Event {}

    record TaskSite(long timeNanos, String task, String site) implements Event {}

    /** A stretch in which the JVM stopped the application. Those of the collector lie inside those of safepoints. */
    record Pause(long timeNanos, long durationNanos, boolean collector, String name) implements Event {}

    /** A stretch in which the whole process did not run, as when it is stopped or its container is throttled. */
    interface Stall extends Event {
        long durationNanos();
    }

    /** A stretch in which one thread waited for ZGC to free memory. */
    record AllocationStall(long timeNanos, long durationNanos, long threadId) implements Event {}

    /** From {@code jdk.GCConfiguration}, as {@code G1New/G1Old}. */
    record Collector(long timeNanos, String name) implements Event {}

    record DataLoss(long timeNanos, long bytes) implements Event {}

    /** A JFR recording that was running, which need not be the one that wrote the file. */
    record ActiveRecording(
            long timeNanos,
            long startedEpochMillis,
            @Nullable String destination) implements Event {}

    /**
     * One of the events that rules use as evidence, as {@link Recording#readWithRawEvidence} gives it.
     *
     * @param fields its own, under JFR's names, with {@code Nanos} added to that of a span; none is null
     */
    record Raw(long timeNanos, long durationNanos, String type, Map<String, Object> fields) implements Event {}

    /** Not in the file: follows a chunk's last event. What happened up to this time has now been read. */
    record ChunkEnd(long timeNanos) implements Event {}
}
