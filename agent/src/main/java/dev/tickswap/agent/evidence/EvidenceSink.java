package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.FailureLog;
import dev.tickswap.agent.probe.RejectionLog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where evidence goes. {@code docs/events.md} gives the meaning of each field. */
public interface EvidenceSink {
    record RunStack(
            long schedulerId, long timerId, String task, boolean wrapper, long runningNanos, ThreadStack stack) {}

    record StalledQueue(
            long schedulerId,
            long overdueNanos,
            long idleNanos,
            long fired,
            int workers,
            int running,
            @Nullable String runningTask,
            @Nullable ThreadStack stack) {}

    record PendingTasks(long schedulerId, String task, long count, long dueInNanos) {}

    record ShutdownWait(
            long schedulerId,
            String task,
            long dueInNanos,
            boolean periodic,
            boolean cancelled,
            int queued,
            long waitedNanos,
            String shutdownSite) {}

    record Copies(
            long schedulerId,
            String task,
            long periodNanos,
            long copies,
            int alike,
            long added,
            List<String> sites,
            int paths,
            long spreadNanos,
            boolean byTimer) {}

    record FrequentTask(
            long schedulerId,
            String task,
            long runs,
            long windowNanos,
            long medianRunNanos,
            long intervalNanos,
            boolean rearms) {}

    record BlockedExit(
            long schedulerId,
            String thread,
            long blockedNanos,
            @Nullable String task,
            boolean periodic,
            boolean managed) {}

    /** Whether a recording still wants evidence. */
    boolean isOn();

    /** Marks the start of a span that may turn out to be a stall. */
    void beginNap();

    /** Marks its end. */
    void endNap();

    /** The process did not run in the span that has just ended. */
    void stalled(boolean throttled);

    void write(RunStack run);

    void write(StalledQueue queue);

    void write(PendingTasks pending);

    void write(ShutdownWait wait);

    void write(Copies copies);

    void write(FrequentTask task);

    void write(BlockedExit exit);

    void write(FailureLog.Entry failures);

    void write(RejectionLog.Entry rejections);
}
