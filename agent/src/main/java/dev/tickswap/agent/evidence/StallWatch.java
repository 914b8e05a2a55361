package dev.tickswap.agent.evidence;

import dev.tickswap.core.event.EvidenceEvent.Stall.Reason;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * Finds the spans in which the whole process did not run: a thread that only sleeps wakes far too late. The JVM's own
 * pauses look the same from here, and the analyzer takes them out.
 *
 * <p>The thread is its own. One that also did work could not tell a stall during the work from slow work, and the task
 * that happened to be running would get the blame.
 *
 * <p>The stall began at some time in the nap, so the whole nap is reported. A container's throttling comes in spans
 * shorter than the usual nap, so naps are short while the kernel counts any.
 */
final class StallWatch {
    private static final long NAP_MILLIS = 50;
    private static final long THROTTLED_NAP_MILLIS = 5;
    private static final long CHECK_EVERY_NANOS = 1_000_000_000;
    private static final long STALL_NANOS = 100_000_000;
    private static final long THROTTLED_STALL_NANOS = 10_000_000;

    private final EvidenceSink sink;
    private final LongSupplier throttledPeriods;
    private final LongSupplier cpuWait;
    private final LongSupplier clock;
    private final LongConsumer sleep;
    private long periodsAtCheck;
    private long periodsAtStall;
    private long cpuWaitNanos;
    private boolean throttling;

    StallWatch(EvidenceSink sink, LongSupplier throttledPeriods) {
        this(sink, throttledPeriods, () -> SchedStat.waitNanos("thread-self"), System::nanoTime, WatchThread::sleep);
    }

    StallWatch(
            EvidenceSink sink,
            LongSupplier throttledPeriods,
            LongSupplier cpuWait,
            LongSupplier clock,
            LongConsumer sleep) {
        this.cpuWait = cpuWait;
        cpuWaitNanos = cpuWait.getAsLong();
        this.sink = sink;
        this.throttledPeriods = throttledPeriods;
        this.clock = clock;
        this.sleep = sleep;
        periodsAtCheck = throttledPeriods.getAsLong();
        periodsAtStall = periodsAtCheck;
    }

    /** Returns when nothing records any more. */
    void watch() {
        long checkedNanos = clock.getAsLong();
        while (sink.isOn()) {
            nap();
            if (clock.getAsLong() - checkedNanos >= CHECK_EVERY_NANOS) {
                checkedNanos = clock.getAsLong();
                checkThrottling();
                newCpuWaitNanos();
            }
        }
    }

    private void checkThrottling() {
        long periods = throttledPeriods.getAsLong();
        throttling = periods > periodsAtCheck;
        periodsAtCheck = periods;
        periodsAtStall = periods;
    }

    private void nap() {
        long millis = throttling ? THROTTLED_NAP_MILLIS : NAP_MILLIS;
        sink.beginNap();
        long startNanos = clock.getAsLong();
        sleep.accept(millis);
        long lateNanos = clock.getAsLong() - startNanos - millis * 1_000_000;
        sink.endNap();
        if (lateNanos >= (throttling ? THROTTLED_STALL_NANOS : STALL_NANOS)) {
            long periods = throttledPeriods.getAsLong();
            // The kernel's periods last 100 ms by default, so a few of them do not explain a stall of seconds.
            boolean throttled = (periods - periodsAtStall) * 4 * STALL_NANOS >= lateNanos;
            periodsAtStall = periods;
            if (throttled) {
                sink.stalled(Reason.THROTTLED);
            } else if (lateNanos >= STALL_NANOS) {
                sink.stalled(2 * newCpuWaitNanos() >= lateNanos ? Reason.STARVED : Reason.FROZEN);
            }
        }
    }

    /** This thread's waits for a CPU since the last call. */
    private long newCpuWaitNanos() {
        long before = cpuWaitNanos;
        cpuWaitNanos = cpuWait.getAsLong();
        return before == SchedStat.UNKNOWN ? 0 : cpuWaitNanos - before;
    }
}
