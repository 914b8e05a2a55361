package dev.tickswap.core.event;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the agent saw of one scheduler that only the rules of findings need. A healthy JVM writes few of these. */
public interface EvidenceEvent extends Event.OfScheduler {
    /** What it is about. A later event of the same type and subject brings this one up to date. */
    default Object subject() {
        return schedulerId();
    }

    /** It is about the whole process, and so has no scheduler. */
    @Recorded(label = "Process Stall", value = "A span in which the whole process did not run")
    record Stall(
            long timeNanos,
            long durationNanos,

            @Described("throttled if its container ran out of CPU quota, starved if it waited for a CPU, else frozen")
            Reason reason)
            implements Event {
        public enum Reason {
            THROTTLED,
            STARVED,
            FROZEN,
            UNKNOWN;

            @Override
            public String toString() {
                return Schema.spelling(this);
            }
        }
    }

    /** Where a thread was. {@code entry} and {@code frame} are null if none of its frames is the application's. */
    record Stack(
            @Described(name = "workerThread", value = "The name of the thread whose stack this is")
            String thread,

            @Described("The frame at which the application's code begins") @Nullable
            String entry,

            @Described("The application's innermost frame") @Nullable
            String frame,

            @Described("One a line, innermost first") List<String> frames) {}

    @Recorded("Where a long run was while it ran")
    record RunStack(
            long timeNanos,
            long schedulerId,
            long timerId,
            String task,

            @Described("The task is named after a class of the JDK or of a library")
            boolean wrapper,

            @Described(name = "runningFor", value = "How long the run had lasted")
            long runningNanos,

            Stack stack)
            implements EvidenceEvent {
        /** Runs of about one length share a subject, so that a later and shorter run does not displace a long one. */
        @Override
        public Object subject() {
            return List.of(
                    task,
                    Long.highestOneBit(runningNanos),
                    task.equals(Event.OTHER_WORK) ? String.valueOf(stack.frame()) : "");
        }
    }

    @Recorded("A task is due and none starts")
    record QueueStalled(
            long timeNanos,
            long schedulerId,

            @Described("How long the first task has been due")
            long overdueNanos,

            @Described(name = "idleFor", value = "How long no task was seen to start")
            long idleNanos,

            @Described("The scheduler's total of runs") long fired,
            @Described("Its live threads") int workers,
            @Described("Those of them that are in a task") int running,

            @Described("The task that has run longest") @Nullable
            String runningTask,

            @Nullable Stack stack)
            implements EvidenceEvent {
        @Override
        public Object subject() {
            return List.of(schedulerId, fired);
        }
    }

    @Recorded("One of the commonest live tasks in a deep queue")
    record PendingTasks(
            long timeNanos,
            long schedulerId,
            String task,

            @Described("How many are queued, by an even sample")
            long count,

            @Described("Until the last of them is due") long dueInNanos)
            implements EvidenceEvent {
        @Override
        public Object subject() {
            return List.of(schedulerId, task);
        }
    }

    @Recorded("Like tasks that wait so long that a recording may have no run of them")
    record WaitingTasks(
            long timeNanos,
            long schedulerId,
            String task,

            @Described(name = "interval", value = "Their period; 0 for one-shots")
            long periodNanos,

            @Described("How many are queued") long count,
            @Described("Until the first of them is due") long dueInNanos,

            @Described("Only a sample of the queue was read")
            boolean sampled)
            implements EvidenceEvent {
        @Override
        public Object subject() {
            return List.of(schedulerId, task, periodNanos);
        }
    }

    @Recorded("A pool that was shut down waits for a task that is not yet due")
    record ShutdownWait(
            long timeNanos,
            long schedulerId,
            String task,
            @Described("Until the task is due") long dueInNanos,
            @Described("The task repeats") boolean periodic,

            @Described("The task was cancelled, and is still queued")
            boolean cancelled,

            @Described("All the tasks in the queue") int queued,
            @Described("Since the shutdown") long waitedNanos,

            @Described("The application's frame that shut the pool down")
            String shutdownSite)
            implements EvidenceEvent {}

    @Recorded("A periodic task is queued more than once")
    record PeriodicCopies(
            long timeNanos,
            long schedulerId,
            String task,

            @Described(name = "interval", value = "Its period")
            long periodNanos,

            @Described("Live copies on all schedulers") long copies,

            @Described("The most that have one period and the same state")
            int alike,

            @Described("How often it was scheduled since the agent was loaded")
            long added,

            @Described(name = "sites", value = "Where copies were scheduled, one a line") @Nullable
            String siteLines,

            @Described("How many different stacks scheduled them")
            int paths,

            @Described("From the first of them to the last") long spreadNanos,

            @Described("The run of a repeating task scheduled one")
            boolean byTimer,

            @Described("The most copies on one scheduler that are the very same object")
            int sameObject)
            implements EvidenceEvent {
        @Override
        public Object subject() {
            return task;
        }

        public List<String> sites() {
            return siteLines == null ? List.of() : siteLines.lines().toList();
        }
    }

    @Recorded("A repeating task ran very often in the last second")
    record FrequentTask(
            long timeNanos,
            long schedulerId,
            String task,

            @Described("Its share of the scheduler's runs, by a sample")
            long runs,

            @Described("The time in which it made them") long windowNanos,
            @Described("Of the runs in the sample") long medianRunNanos,

            @Described("Its period, or the delay with which it schedules itself")
            long intervalNanos,

            @Described("It is a one-shot that schedules itself again")
            boolean rearms,

            @Described("The task that it schedules refers to other objects each time")
            boolean newState)
            implements EvidenceEvent {
        public FrequentTask {
            windowNanos = Math.max(1, windowNanos);
        }

        @Override
        public Object subject() {
            return List.of(schedulerId, task);
        }
    }

    @Recorded("main has ended, and only schedulers' threads keep the JVM up")
    record ExitBlocked(
            long timeNanos,
            long schedulerId,

            @Described(name = "workerThread", value = "One of the scheduler's threads that is no daemon")
            String thread,

            @Described(name = "blockedFor", value = "Since this was first seen")
            long blockedNanos,

            @Described("One of its queued tasks, a periodic one if any") @Nullable
            String task,

            @Described("That task repeats") boolean periodic,
            @Described("Spring made the scheduler") boolean managed)
            implements EvidenceEvent {}

    @Recorded("Like failures of one task so far")
    record FailureTotal(
            long timeNanos,
            long schedulerId,
            String task,
            @Described("The throwable's class") String exception,
            @Described("The class of its innermost cause") String rootCause,
            @Described("Since the agent was loaded") long count,

            @Described("Those that the application read from their futures")
            long read,

            @Described("Each ended a periodic task or a Timer")
            boolean fatal,

            @Described("A wrapper or a library caught each, and the task went on")
            boolean handled,

            @Described("The JVM was exiting, or the scheduler's shutdown caused them")
            boolean atShutdown,

            @Described("Since the last of them") long sinceLastNanos)
            implements EvidenceEvent {
        @Override
        public Object subject() {
            return List.of(schedulerId, task, exception, rootCause, fatal, handled, atShutdown);
        }

        public long lastNanos() {
            return timeNanos - sinceLastNanos;
        }
    }

    @Recorded("The tasks that a scheduler has refused so far")
    record RejectionTotal(
            long timeNanos,
            long schedulerId,
            @Described("Since the agent was loaded") long count,

            @Described("Those that did not come from the scheduler's own threads")
            long fromOutside,

            @Described("The first from outside; failing that, the first")
            String task,

            @Described("Where that task was being scheduled")
            String site,

            @Described("Since the last rejection") long sinceLastNanos,

            @Described("The application's frame that shut the scheduler down, if that was seen") @Nullable
            String shutdownSite,

            @Described("Since that call") long sinceShutdownNanos,
            @Described("The JVM was exiting then") boolean atExit)
            implements EvidenceEvent {}

    @Recorded("A repeating timer that nobody cancelled is not running its task")
    record TimerStopped(
            long timeNanos,
            long schedulerId,
            long timerId,
            String task,
            @Described("error, blocked, running or skipped") Why reason,

            @Described("The class of the throwable that stopped it, if that was seen") @Nullable
            String rootCause,

            @Described(name = "interval", value = "Its period")
            long periodNanos,

            @Described(name = "stoppedFor", value = "At least")
            long stoppedNanos,

            @Described("It has since run again, or been cancelled")
            boolean over)
            implements EvidenceEvent {
        public enum Why {
            ERROR,
            BLOCKED,
            /** Blocked by a run of its own job that is in progress. */
            RUNNING,
            SKIPPED,
            UNKNOWN;

            @Override
            public String toString() {
                return Schema.spelling(this);
            }
        }

        @Override
        public Object subject() {
            return List.of(schedulerId, timerId);
        }
    }

    @Recorded(
            label = "CPU Wait",
            value = "How much of some late fires' skew their workers waited for a CPU, by Linux's count")
    record CpuWait(
            long timeNanos,
            long schedulerId,

            @Described(name = "lateBy", value = "The skew of those fires, added up")
            long lateNanos,

            @Described(name = "waitedFor", value = "Their workers' waits for a CPU meanwhile, up to that")
            long waitNanos)
            implements EvidenceEvent {}

    @Recorded("Quartz found a trigger so late that it applied the trigger's misfire instruction")
    record Misfire(
            long timeNanos,
            long schedulerId,
            long timerId,
            @Described("The job's class") String task,

            @Described(name = "lateBy", value = "How long the trigger had been due")
            long lateNanos)
            implements EvidenceEvent {
        @Override
        public Object subject() {
            return task;
        }
    }
}
