package dev.tickswap.analyzer.analysis.task;

import dev.tickswap.core.event.Event;
import org.jspecify.annotations.Nullable;

/**
 * Measures a task's {@link Period}. Fires come in no order, so it keeps a timer's first and last start and the count.
 * A task can have very many timers; a few of them are followed, and one gives up its place once it has gone quiet.
 */
public final class PeriodTally {
    /** The stretch of a fire that says nothing of the period, as runs around it may be missing. */
    public static final int BROKEN = -1;

    private static final int PLACE_BITS = 3;
    private static final int QUIET_PERIODS = 10;
    /** Far more than the second by which JFR's events can be out of order. */
    private static final long QUIET_NANOS = 10_000_000_000L;

    private final @Nullable Followed[] followed = new Followed[1 << PLACE_BITS];
    private @Nullable Period done;

    private static final class Followed {
        final Event.Fire sample;
        final int stretch;
        long firstNanos;
        long lastNanos;
        long intervals;

        Followed(Event.Fire fire, int stretch) {
            this.sample = fire;
            this.stretch = stretch;
            this.firstNanos = fire.timeNanos();
            this.lastNanos = fire.timeNanos();
        }

        boolean quietAt(long timeNanos) {
            long quietNanos = timeNanos - lastNanos;
            return quietNanos > QUIET_NANOS && quietNanos / QUIET_PERIODS > sample.periodNanos();
        }
    }

    /** {@code stretch} differs between two fires of a timer if this tally may have missed others in between. */
    void record(Event.Fire fire, int stretch) {
        if (stretch == BROKEN) {
            return;
        }
        // Sampled timers' numbers follow a pattern, which Fibonacci hashing spreads.
        long key = (fire.timerId() + 31 * fire.schedulerId() + stretch) * 0x9E3779B97F4A7C15L;
        int place = (int) (key >>> (Long.SIZE - PLACE_BITS));
        Followed timer = followed[place];
        if (timer != null
                && timer.sample.timerId() == fire.timerId()
                && timer.sample.schedulerId() == fire.schedulerId()
                && timer.stretch == stretch) {
            timer.firstNanos = Math.min(timer.firstNanos, fire.timeNanos());
            timer.lastNanos = Math.max(timer.lastNanos, fire.timeNanos());
            timer.intervals++;
        } else if (timer == null || timer.quietAt(fire.timeNanos())) {
            done = plus(done, timer);
            followed[place] = new Followed(fire, stretch);
        }
    }

    /** Null unless some timer ran twice. */
    @Nullable
    Period period() {
        Period period = done;
        for (Followed timer : followed) {
            period = plus(period, timer);
        }
        return period;
    }

    private static @Nullable Period plus(@Nullable Period period, @Nullable Followed timer) {
        if (timer == null || timer.intervals == 0) {
            return period;
        }
        Period measured = new Period(
                timer.sample.periodNanos(),
                timer.sample.fixedRate(),
                timer.intervals,
                timer.lastNanos - timer.firstNanos);
        return period == null ? measured : period.plus(measured);
    }
}
