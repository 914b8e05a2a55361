package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.RejectedExecutionException;

/** One client closes a scheduler that others share, and their notifications are refused from then on. */
final class RejectedAfterShutdown {
    private RejectedAfterShutdown() {}

    static String perform(Run run) throws InterruptedException {
        long stepNanos = run.scaledNanos(100);
        long notifications = Math.max(1, run.durationNanos(1_500) / stepNanos);
        Scheduler shared = Scheduler.open(run, "notifications");
        Countdown before = new Countdown(run);
        shared.once(before.newJob(), 0);
        before.await(0);
        shared.close();
        long rejected = 0;
        for (long count = 0; count < notifications; count++) {
            try {
                shared.once(new Notify(run), 0);
            } catch (RejectedExecutionException | IllegalStateException e) {
                rejected++;
            }
            NANOSECONDS.sleep(stepNanos);
        }
        run.checkCount("rejected notifications", rejected, notifications);
        return "%d notifications rejected".formatted(rejected);
    }

    private static final class Notify extends Job {
        Notify(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }
}
