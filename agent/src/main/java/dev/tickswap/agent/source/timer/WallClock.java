package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.probe.EventSinks;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.core.event.Event;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** The wall clock as one timer sees it, with its steps against the monotonic clock. Needs the queue's monitor. */
final class WallClock {
    private static final long MIN_STEP_MILLIS = 20;
    private static final long MILLI = 1_000_000;

    /** The time of the last reading. */
    long nowMillis;

    private final SchedulerProbe probe;
    private final long originNanos = System.nanoTime();
    private long offsetMillis = offset();
    private long lastStepMillis;
    private long steppedToMillis;

    WallClock(SchedulerProbe probe) {
        this.probe = probe;
    }

    /** How long ago a time was, finer than a millisecond; negative if it is still to come. */
    @SuppressWarnings("JavaInstantGetSecondsGetNano") // The whole milliseconds come from toEpochMilli.
    static long nanosSince(long millis) {
        Instant now = Instant.now();
        long whole = TimeUnit.MILLISECONDS.toNanos(now.toEpochMilli() - Math.max(0, millis));
        return Math.min(whole, Long.MAX_VALUE - MILLI) + now.getNano() % MILLI;
    }

    /** Reads the clock, and returns by how much it has stepped since the last reading: nearly always 0. */
    long read() {
        long before = nowMillis;
        nowMillis = System.currentTimeMillis();
        // Within one millisecond there has been no step, so a busy timer seldom pays for the second clock.
        if (nowMillis == before
                || Math.abs(nowMillis - (System.nanoTime() - originNanos) / MILLI - offsetMillis) <= MIN_STEP_MILLIS) {
            return 0;
        }
        long stepMillis = offset() - offsetMillis;
        if (Math.abs(stepMillis) <= MIN_STEP_MILLIS) {
            return 0;
        }
        offsetMillis += stepMillis;
        nowMillis = System.currentTimeMillis();
        lastStepMillis = stepMillis;
        steppedToMillis = nowMillis;
        try {
            EventSinks.current()
                    .write(new Event.ClockStep(Event.UNTIMED, probe.id(), TimeUnit.MILLISECONDS.toNanos(stepMillis)));
        } catch (Throwable e) {
            LostReports.count++;
        }
        return stepMillis;
    }

    /** How much of the time since a deadline the last step skipped. */
    long skippedMillis(long deadlineMillis) {
        return Math.max(0, Math.min(lastStepMillis, steppedToMillis - deadlineMillis));
    }

    /** Wall minus monotonic time. A pause between two reads looks like a step, so it reads until there is none. */
    private long offset() {
        while (true) {
            long before = System.nanoTime();
            long wall = System.currentTimeMillis();
            if (System.nanoTime() - before < 2 * MILLI) {
                return wall - (before - originNanos) / MILLI;
            }
        }
    }
}
