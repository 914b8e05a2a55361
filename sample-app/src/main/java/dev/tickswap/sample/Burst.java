package dev.tickswap.sample;

import java.util.concurrent.atomic.AtomicInteger;

/** Everything is scheduled at once: a long row of timers 1 ms apart, and 100 more due within 100 ms. */
final class Burst {
    private static final int DENSE = 100;

    private Burst() {}

    static String perform(Run run) throws InterruptedException {
        int timers = run.size(10_000);
        long spanNanos = run.durationNanos(timers);
        AtomicInteger fired = new AtomicInteger();
        Countdown dense = new Countdown(run);
        try (Scheduler scheduler = Scheduler.open(run, "burst")) {
            for (int i = 0; i < timers; i++) {
                scheduler.once(new Spaced(run, i, fired), Run.spread(spanNanos, i + 1L, timers));
            }
            for (int i = 0; i < DENSE; i++) {
                scheduler.once(dense.newJob(), run.random().nextLong(run.scaledNanos(100)));
            }
            run.await("the spaced timers", spanNanos, () -> fired.get() >= timers);
            return "%d spaced and %d dense timers".formatted(fired.get(), dense.await(run.scaledNanos(100)));
        }
    }

    private static final class Spaced extends Job {
        private final Run run;
        private final int position;
        private final AtomicInteger fired;

        Spaced(Run run, int position, AtomicInteger fired) {
            super(run);
            this.run = run;
            this.position = position;
            this.fired = fired;
        }

        @Override
        void fire() {
            int before = fired.getAndIncrement();
            // A Timer promises no order among tasks due in the same millisecond.
            run.check(before == position || run.api() == Api.TIMER, "timers fired out of deadline order");
        }
    }
}
