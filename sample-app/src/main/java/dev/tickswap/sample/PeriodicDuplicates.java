package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.TimerTask;

/** A client starts its keep-alive on each reconnect, and never stops the one before. */
final class PeriodicDuplicates {
    private PeriodicDuplicates() {}

    static String perform(Run run) throws InterruptedException {
        long stepNanos = run.scaledNanos(250);
        long reconnects = Math.max(2, run.durationNanos(3_500) / stepNanos);
        try (Scheduler scheduler = Scheduler.open(run, "keep-alive")) {
            for (long count = 0; count < reconnects; count++) {
                scheduler.repeat(new KeepAlive(), run.scaledNanos(500));
                NANOSECONDS.sleep(stepNanos);
            }
        }
        return "%d copies of one keep-alive".formatted(reconnects);
    }

    /** No {@link Job}, whose own state would tell the copies apart. */
    private static final class KeepAlive extends TimerTask {
        @Override
        public void run() {}
    }
}
