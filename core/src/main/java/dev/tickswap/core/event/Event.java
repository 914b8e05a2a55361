package dev.tickswap.core.event;

import dev.tickswap.core.config.SchedulerKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One event of a recording. {@link Schema} says how a record becomes a JFR event, and {@code docs/events.md} gives the
 * full meaning of each field. A text that JFR lost, as it can where one chunk ends and the next begins, reads
 * {@link #UNKNOWN}, or null where null is allowed.
 */
public interface Event {
    String UNKNOWN = "unknown";

    /** Stands where a task's name would, for what an event loop does between its timers. */
    String OTHER_WORK = "(I/O and plain tasks)";

    /** What the agent gives as an event's time and duration, which JFR measures itself. */
    long UNTIMED = 0;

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

    /** An add, a fire or a cancel. These are most of a recording, and the only events that are sampled by timer. */
    interface OfTimer extends OfTask {
        long timerId();

        /** 0 before format 3. */
        int weight();

        /** How many like it this one stands for, given the setup that its scheduler had then. */
        default int standsFor(Setup setup) {
            return weight() > 0 ? weight() : setup.sample();
        }
    }

    @Recorded(name = "TimerAdd", value = "A scheduler accepted a task")
    record Add(
            long timeNanos,
            long schedulerId,
            long timerId,
            String task,
            @Described("Time to the first deadline") long delayNanos,
            @Described("0 for a one-shot") long periodNanos,

            @Described("The period counts from the last deadline")
            boolean fixedRate,

            @Described("N if a one-shot's run scheduled the same task for the Nth time; else 0")
            int rearm,

            @Described("How many like it this one stands for")
            int weight)
            implements OfTimer {}

    /** {@code threadId} is JFR's number for the thread that ran it. */
    @Recorded(name = "TimerFire", value = "One run of a task")
    record Fire(
            long timeNanos,
            long schedulerId,
            long timerId,
            String task,
            long durationNanos,

            @Described("Start of the run minus its deadline")
            long skewNanos,

            @Described("0 for a one-shot") long periodNanos,

            @Described("The period counts from the last deadline")
            boolean fixedRate,

            @Described("The part of the skew in which this worker ran other tasks")
            long busyNanos,

            @Described("From the end of the busy stretch to the start of the run")
            long freeForNanos,

            @Described("The task that took the most of the busy stretch in one run") @Nullable
            String blockedBy,

            @Described("How much of the busy stretch that run took")
            long blockedForNanos,

            @Described("Under wake=tick, from the deadline to the next tick boundary")
            long tickDelayNanos,

            @Described("The part of the skew that a step of the wall clock skipped")
            long clockStepNanos,

            @Described(
                    label = "Hand-off",
                    value = "The part of the skew after the scheduler had handed the job to another thread")
            long handOffNanos,

            @Described("Its timer is not in the sample; it was kept as long, late or failed")
            boolean outsideSample,

            @Described("How many like it this one stands for, unless it is outside the sample")
            int weight,

            long threadId)
            implements OfTimer {
        public long runNanos() {
            return durationNanos;
        }
    }

    @Recorded(name = "TimerCancel", value = "A task was cancelled while it was scheduled")
    record Cancel(
            long timeNanos,
            long schedulerId,
            long timerId,
            String task,
            @Described("The task stays in the queue") boolean retained,

            @Described("How many like it this one stands for")
            int weight)
            implements OfTimer {}

    @Recorded(name = "TimerCascade", value = "A batch of timers moved down a wheel, under the queue's lock")
    record Cascade(
            long timeNanos,
            long schedulerId,
            long durationNanos,

            @Described("The level that the timers left; 0 for a hashed wheel")
            int level,

            @Described("Timers moved, or scanned and not yet due")
            int moved,

            @Described("How many like it this one stands for")
            int weight)
            implements OfScheduler {
        public Cascade {
            weight = Math.max(1, weight);
        }
    }

    @Recorded("One of a random sample of the application's calls to a scheduler")
    record CallCost(
            long timeNanos,
            long schedulerId,
            @Described("schedule or cancel") Call call,

            @Described("The time in the call, without the writing of its own event")
            long costNanos,

            @Described("How many calls it stands for") int weight)
            implements OfScheduler {
        public CallCost {
            weight = Math.max(1, weight);
        }
    }

    enum Call {
        SCHEDULE,
        CANCEL,
        UNKNOWN;

        private final String spelling = Schema.spelling(this);

        @Override
        public String toString() {
            return spelling;
        }
    }

    /** {@code levels} is empty without a wheel, and {@code longestRun} null when nothing runs. */
    @Recorded(
            name = "SchedulerStats",
            label = "Scheduler Statistics",
            period = "1 s",
            value = "A scheduler's identity, settings and exact totals")
    record Stats(
            long timeNanos,
            long schedulerId,

            @Described("The name of its threads, or the method that created it")
            String name,

            @Described("The timer facility, such as executor or timer")
            SchedulerKind kind,

            @Described("The innermost application frame that created it")
            String createdAt,

            @Described(
                    name = "createdTime",
                    label = "Created",
                    value = "When it was created, or when the agent found it")
            long createdEpochMillis,

            @Described("running, shutdown, terminated, cancelled, died or collected")
            State state,

            Setup setup,
            Totals totals,
            @Described("Tasks in the queue") int depth,
            @Described("Cancelled tasks in the queue") int cancelledHeld,

            @Described("The greatest depth since this scheduler's previous statistics")
            int peakDepth,

            @Described(label = "Maximum Skew", value = "The greatest skew since this scheduler's previous statistics")
            long maxSkewNanos,

            @Described(label = "Timers Per Level", value = "A wheel's heap, then each level from the finest")
            List<Long> levels,

            @Described("Tasks running now") int running,
            @Nullable Run longestRun,

            @Described("0 at first, and one more after each change of engine or policy")
            int generation,

            @Described("When this generation began") long generationStartEpochMillis,

            @Described("Hooks in this JVM that a throwable cut short, so that counts or events are missing")
            long lostReports,

            @Described("The greatest weight of its one-shots' events since its previous statistics")
            int peakWeight,

            @Described("The same for periodic runs that were picked one by one; 0 if none were")
            int peakRunWeight)
            implements OfScheduler {

        /** A run that is in progress. */
        public record Run(
                @Described(name = "runningTask", value = "The one that has run longest")
                String task,

                @Described(name = "runningTimerId", value = "That task's timer")
                long timerId,

                @Described(name = "runningFor", value = "How long it has run")
                long forNanos,

                @Described(name = "runningThread", value = "The thread that runs it")
                String thread) {}

        /** The greatest weight that an event of its timers could have had since its previous statistics. */
        public int greatestWeight() {
            return peakWeight == 0 ? setup.sample() : Math.max(peakWeight, peakRunWeight);
        }

        public boolean ended() {
            return state != State.RUNNING && state != State.SHUTDOWN;
        }
    }

    @Recorded(name = "SchedulerCreated", stackTrace = true, value = "A scheduler was created, or found by the agent")
    record Created(
            long timeNanos,
            long schedulerId,

            @Described("The timer facility, such as executor or timer")
            SchedulerKind kind,

            @Described("The innermost application frame that created it")
            String createdAt,

            @Described("The engine in effect") String engine)
            implements OfScheduler {}

    @Recorded(name = "SchedulerEnded", value = "A scheduler ended")
    record Ended(
            long timeNanos,
            long schedulerId,

            @Described("terminated, cancelled, died or collected")
            State state) implements OfScheduler {}

    @Recorded("A scheduler moved to another engine, policy or geometry; the duration is the move")
    record EngineChanged(
            long timeNanos,
            long schedulerId,
            long durationNanos,

            @Described("The scheduler's generation from now on")
            int generation,

            @Described("The engine before") String fromEngine,
            @Described("The engine now") String engine,
            @Described("swap, auto-tick or fallback") ChangeCause cause,

            @Described("Why the engine is not the one asked for") @Nullable
            String reason,

            @Described("Tasks that moved") long tasks,
            @Described("Cancelled tasks that were freed") long dropped,

            @Described("The longest hold of the queue's lock")
            long longestStallNanos,

            @Described("Width of a wheel's finest slot now") long tickNanos)
            implements OfScheduler {}

    /** It names the throwable's classes and never its message, as recordings get passed around. */
    @Recorded(name = "TaskFailed", value = "A task threw. Deaths are repeated in every chunk")
    record Failure(
            long timeNanos,
            long schedulerId,
            long timerId,
            String task,
            @Described("The throwable's class") String exception,
            @Described("The class of its innermost cause") String rootCause,

            @Described("The task was periodic, and will not run again")
            boolean periodic,

            @Described("The throwable ended a Timer") boolean timerDied,

            @Described(name = "failedAt", value = "When it threw")
            long failedEpochMillis,

            @Described("A wrapper or a library caught the throwable, and the task goes on")
            boolean handled,

            @Described("How many like it this one stands for")
            int weight)
            implements OfTask {
        public Failure {
            weight = Math.max(1, weight);
            rootCause = rootCause.equals(UNKNOWN) ? exception : rootCause;
        }

        public Failure withWeight(int other) {
            return new Failure(
                    timeNanos,
                    schedulerId,
                    timerId,
                    task,
                    exception,
                    rootCause,
                    periodic,
                    timerDied,
                    failedEpochMillis,
                    handled,
                    other);
        }
    }

    @Recorded("A Timer noticed that the wall clock had moved against the monotonic one")
    record ClockStep(
            long timeNanos,
            long schedulerId,
            @Described("Negative for backwards") long stepNanos) implements OfScheduler {}

    @Recorded(period = "everyChunk", value = "The agent and the JVM that made this recording")
    record Agent(
            long timeNanos,
            @Described("The version of these events") int formatVersion,
            String agentVersion,

            @Described("Those in force for new schedulers, without paths")
            String options,

            @Described("Loaded into a running JVM") boolean attached,

            @Described(name = "startedAt", value = "When the agent was loaded")
            long startedEpochMillis,

            String host,
            @Described(label = "Process Id", value = "") long pid,
            String javaVersion,
            Forgotten forgotten,

            @Described("Hooks in this JVM that a throwable cut short, so that counts or events are missing")
            long lostReports,

            @Described("A sentence on each line for an option that has changed nothing")
            List<String> noEffect)
            implements Event {
        public Agent {
            options = options.equals(UNKNOWN) ? "" : options;
        }
    }

    @Recorded(period = "beginChunk", value = "A chunk began, and the statistics of every scheduler follow")
    record ChunkStart(
            long timeNanos,
            @Described("Those that have not ended") int schedulers) implements Event {}

    @Recorded("A recording of the agent's gave something up, as the JVM ran short of disk or file descriptors")
    record Shortage(
            long timeNanos, @Described("What it gave up") Sacrifice sacrifice) implements Event {}

    /** The sums of the ended schedulers that the agent no longer remembers. */
    record Forgotten(
            @Described(name = "forgottenSchedulers", value = "Ended schedulers that are no longer remembered")
            long schedulers,

            @Described(name = "forgottenAdded", value = "Their adds")
            long added,

            @Described(name = "forgottenFired", value = "Their fires")
            long fired,

            @Described(name = "forgottenCancelled", value = "Their cancels")
            long cancelled) {
        public static final Forgotten NONE = new Forgotten(0, 0, 0, 0);

        public Totals totals() {
            return Totals.of(added, fired, cancelled);
        }
    }

    @Recorded(
            label = "Unseen Timers",
            period = "everyChunk",
            value = "A timer facility that the JVM uses and that this recording lacks")
    record Unseen(
            long timeNanos,
            String name,

            @Described("The thread or class that shows it in use")
            String evidence) implements Event {}

    @Recorded(label = "Process CPU", value = "CPU time that the whole process has used")
    record ProcessCpu(
            long timeNanos,

            @Described(name = "cpuTime", label = "CPU Time", value = "Since the process started")
            long cpuNanos)
            implements Event {}

    @Recorded("Where a task was first scheduled")
    record TaskSite(
            long timeNanos,
            String task,
            @Described("The innermost application frame") String site) implements Event {}

    // The rest are not the agent's. The reader makes them from the JDK's events, or from the file itself.

    /** A stretch in which the JVM stopped the application. Those of the collector lie inside those of safepoints. */
    record Pause(long timeNanos, long durationNanos, boolean collector, String name) implements Event {}

    /** A stretch in which the agent had the JVM edit classes. It has a pause in it. */
    record OwnEdit(long timeNanos, long durationNanos) implements Event {}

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
     * An {@link EvidenceEvent} as it is in the file, for {@code export}.
     *
     * @param fields its own, under JFR's names, with {@code Nanos} added to that of a span; none is null
     */
    record Raw(long timeNanos, long durationNanos, String type, Map<String, Object> fields) implements Event {}

    /** Follows a chunk's last event. What happened up to this time has now been read. */
    record ChunkEnd(long timeNanos) implements Event {}
}
