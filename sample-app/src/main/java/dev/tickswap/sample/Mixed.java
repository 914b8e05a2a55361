package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.HOURS;

import dev.tickswap.sample.Scheduler.Repeat;
import java.util.concurrent.atomic.AtomicInteger;

/** A bit of everything on one scheduler: many producers, both kinds of period, self-cancel, re-arming, a far timer. */
final class Mixed {
    private static final int RUNS_BEFORE_CANCEL = 5;
    private static final int REARMS = 20;

    private final Run run;
    private final Scheduler scheduler;
    private final AtomicInteger rearms = new AtomicInteger();

    private Mixed(Run run, Scheduler scheduler) {
        this.run = run;
        this.scheduler = scheduler;
    }

    static String perform(Run run) throws InterruptedException {
        try (Scheduler scheduler = Scheduler.open(run, "mixed")) {
            return new Mixed(run, scheduler).mix();
        }
    }

    private String mix() throws InterruptedException {
        Job daily = new Daily();
        Job fixedRate = new Poll();
        Job fixedDelay = new Poll();
        Job selfCancelling = new SelfCancelling();
        long periodNanos = run.scaledNanos(100);
        long durationNanos = run.durationNanos(3_000);
        // Never scaled, and counted from the end of the load, so that it outlasts the run.
        scheduler.once(daily, HOURS.toNanos(24) + durationNanos);
        scheduler.repeat(fixedRate, periodNanos, periodNanos, Repeat.FIXED_RATE);
        scheduler.repeat(fixedDelay, periodNanos, periodNanos, Repeat.FIXED_DELAY);
        scheduler.repeat(selfCancelling, periodNanos, periodNanos, Repeat.FIXED_RATE);
        scheduler.once(new Rearming(), periodNanos);

        Countdown oneShots = new Countdown(run);
        long longestNanos = run.scaledNanos(2_000);
        long startNanos = System.nanoTime();
        Producers.share(run, run.size(20_000), (timers, random) -> {
            for (int i = 0; i < timers; i++) {
                Run.sleepUntil(startNanos + Run.spread(durationNanos, i, timers));
                scheduler.once(oneShots.newJob(), random.nextLong(longestNanos));
            }
        });

        long fired = oneShots.await(longestNanos);
        run.await("the task that re-arms itself", REARMS * periodNanos, () -> rearms.get() >= REARMS);
        run.await(
                "the periodic tasks",
                REARMS * periodNanos,
                () -> Math.min(fixedRate.runs(), fixedDelay.runs()) > RUNS_BEFORE_CANCEL);
        run.await("the task that cancels itself", 0, () -> selfCancelling.runs() >= RUNS_BEFORE_CANCEL);
        run.checkCount("runs of the task that cancels itself", selfCancelling.runs(), RUNS_BEFORE_CANCEL);
        run.check(daily.cancel(), "the 24-hour timer was no longer pending");
        return "%d one-shots, %d periodic runs, %d re-arms"
                .formatted(fired, fixedRate.runs() + fixedDelay.runs() + selfCancelling.runs(), rearms.get());
    }

    private final class Daily extends Job {
        Daily() {
            super(run);
        }

        @Override
        void fire() {
            run.check(false, "the 24-hour timer fired");
        }
    }

    private final class Poll extends Job {
        Poll() {
            super(run);
        }

        @Override
        void fire() {}
    }

    private final class SelfCancelling extends Job {
        SelfCancelling() {
            super(run);
        }

        @Override
        void fire() {
            if (runs() == RUNS_BEFORE_CANCEL) {
                cancel();
            }
        }
    }

    /** Re-arms with a new instance, as a Timer takes each task only once. */
    private final class Rearming extends Job {
        Rearming() {
            super(run);
        }

        @Override
        void fire() {
            if (rearms.incrementAndGet() < REARMS) {
                scheduler.once(new Rearming(), run.scaledNanos(100));
            }
        }
    }
}
