package dev.tickswap.sample;

import java.util.concurrent.atomic.AtomicLong;

/** Jobs that must all run, and do nothing else. */
final class Countdown {
    private final Run run;
    private final AtomicLong made = new AtomicLong();
    private final AtomicLong fired = new AtomicLong();

    Countdown(Run run) {
        this.run = run;
    }

    Job newJob() {
        made.incrementAndGet();
        return new Step();
    }

    /** Waits until every job made so far has run, and returns how many that is. */
    long await(long dueNanos) throws InterruptedException {
        run.await("every timer to fire", dueNanos, () -> fired.get() >= made.get());
        return fired.get();
    }

    private final class Step extends Job {
        Step() {
            super(run);
        }

        @Override
        void fire() {
            fired.incrementAndGet();
        }
    }
}
