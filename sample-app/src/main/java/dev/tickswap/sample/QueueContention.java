package dev.tickswap.sample;

import java.util.concurrent.atomic.AtomicLong;

/** Eight threads schedule and cancel on one scheduler as fast as they can, so they queue up for its lock. */
final class QueueContention {
    private QueueContention() {}

    static String perform(Run run) throws InterruptedException {
        long delayNanos = run.scaledNanos(50);
        AtomicLong scheduled = new AtomicLong();
        try (Scheduler scheduler = Scheduler.open(run, "call-timeouts")) {
            Producers.share(run, run.size(1_000_000), (timers, random) -> {
                for (int i = 0; i < timers; i++) {
                    Job timeout = new CallTimeout(run);
                    scheduler.once(timeout, delayNanos);
                    timeout.cancel();
                }
                scheduled.addAndGet(timers);
            });
            // Any timeout that wrongly survived its cancel runs before this one.
            Countdown last = new Countdown(run);
            scheduler.once(last.newJob(), 2 * delayNanos);
            last.await(2 * delayNanos);
        }
        return "%d timeouts scheduled and cancelled by %d threads".formatted(scheduled.get(), Producers.THREADS);
    }

    private static final class CallTimeout extends Job {
        CallTimeout(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }
}
