package dev.tickswap.analyzer.recording;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event of the agent's sampler about one scheduler; {@code docs/events.md} gives the meaning of each field. */
public interface Sighting extends Event.OfScheduler {
    /** What it is about. A later sighting of the same type and subject brings this one up to date. */
    Object subject();

    /** Where a thread was. {@code entry} and {@code frame} are null if none of its frames is the application's. */
    record Stack(
            String thread, @Nullable String entry, @Nullable String frame, List<String> frames) {}

    record RunStack(long timeNanos, long schedulerId, String task, boolean wrapper, long runningNanos, Stack stack)
            implements Sighting {
        /** Runs of about one length share a subject, so that a later and shorter run does not displace a long one. */
        @Override
        public Object subject() {
            return List.of(task, Long.highestOneBit(runningNanos));
        }
    }

    record QueueStalled(
            long timeNanos,
            long schedulerId,
            long overdueNanos,
            long idleNanos,
            long fired,
            long workers,
            long running,
            @Nullable String runningTask,
            @Nullable Stack stack)
            implements Sighting {
        @Override
        public Object subject() {
            return List.of(schedulerId, fired);
        }
    }

    record PendingTasks(long timeNanos, long schedulerId, String task, long count, long dueInNanos)
            implements Sighting {
        @Override
        public Object subject() {
            return List.of(schedulerId, task);
        }
    }

    record ShutdownWait(
            long timeNanos,
            long schedulerId,
            String task,
            long dueInNanos,
            boolean periodic,
            boolean cancelled,
            long queued,
            long waitedNanos,
            String shutdownSite)
            implements Sighting {
        @Override
        public Object subject() {
            return schedulerId;
        }
    }

    record PeriodicCopies(
            long timeNanos,
            long schedulerId,
            String task,
            long periodNanos,
            long copies,
            long alike,
            long added,
            List<String> sites,
            long paths,
            long spreadNanos,
            boolean byTimer)
            implements Sighting {
        @Override
        public Object subject() {
            return task;
        }
    }

    record FrequentTask(
            long timeNanos,
            long schedulerId,
            String task,
            long runs,
            long windowNanos,
            long medianRunNanos,
            long intervalNanos,
            boolean rearms)
            implements Sighting {
        @Override
        public Object subject() {
            return List.of(schedulerId, task);
        }
    }

    record ExitBlocked(
            long timeNanos,
            long schedulerId,
            String thread,
            long blockedNanos,
            @Nullable String task,
            boolean periodic,
            boolean managed)
            implements Sighting {
        @Override
        public Object subject() {
            return schedulerId;
        }
    }

    record FailureTotal(
            long timeNanos,
            long schedulerId,
            String task,
            String exception,
            String rootCause,
            long count,
            long read,
            boolean fatal,
            boolean handled,
            boolean atShutdown,
            long sinceLastNanos)
            implements Sighting {
        @Override
        public Object subject() {
            return List.of(schedulerId, task, exception, rootCause, fatal, handled, atShutdown);
        }

        public long lastNanos() {
            return timeNanos - sinceLastNanos;
        }
    }

    record RejectionTotal(
            long timeNanos,
            long schedulerId,
            long count,
            long fromOutside,
            String task,
            String site,
            long sinceLastNanos,
            @Nullable String shutdownSite,
            long sinceShutdownNanos,
            boolean atExit)
            implements Sighting {
        @Override
        public Object subject() {
            return schedulerId;
        }
    }

    /** Quartz found a trigger so overdue that it moved or skipped the run. Each is an event of its own. */
    record Misfire(long timeNanos, long schedulerId, String task, long lateNanos) implements Sighting {
        @Override
        public Object subject() {
            return task;
        }
    }
}
