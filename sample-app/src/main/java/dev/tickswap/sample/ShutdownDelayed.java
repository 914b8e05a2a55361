package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.ScheduledThreadPoolExecutor;

/** A pool is shut down with a far-off task in its queue, so the wait for its termination runs out. */
final class ShutdownDelayed {
    private ShutdownDelayed() {}

    static String perform(Run run) throws InterruptedException {
        ScheduledThreadPoolExecutor pool = Scheduler.newPool(run, "session-ends");
        long waitNanos = run.durationNanos(2_000);
        try (Scheduler scheduler = new Scheduler.OnExecutor(pool)) {
            scheduler.once(new SessionEnd(run), DAYS.toNanos(30));
            pool.shutdown();
            run.check(!pool.awaitTermination(waitNanos, NANOSECONDS), "the pool terminated with a task queued");
        }
        return "waited %d ms in vain".formatted(NANOSECONDS.toMillis(waitNanos));
    }

    private static final class SessionEnd extends Job {
        SessionEnd(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }
}
