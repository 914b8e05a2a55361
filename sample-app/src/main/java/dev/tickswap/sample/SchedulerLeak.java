package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;

/** Every client makes a scheduler of its own for one retry, and none is shut down. */
final class SchedulerLeak {
    /** Each holds a thread. */
    private static final int MAX_SCHEDULERS = 2_000;

    /** Keeps them reachable to the end, as their clients would: a Timer that is collected stops its thread. */
    private static final List<Scheduler> LEAKED = new ArrayList<>();

    private SchedulerLeak() {}

    static String perform(Run run) throws InterruptedException {
        int schedulers = run.size(100);
        if (schedulers > MAX_SCHEDULERS) {
            throw new UsageException(
                    "scheduler-leak starts a thread per scheduler; --size can be at most " + MAX_SCHEDULERS);
        }
        Countdown retries = new Countdown(run);
        for (int i = 0; i < schedulers; i++) {
            Scheduler scheduler = Scheduler.open(run, "client-retry-" + i);
            LEAKED.add(scheduler);
            scheduler.once(retries.newJob(), run.scaledNanos(10));
        }
        retries.await(run.scaledNanos(10));
        NANOSECONDS.sleep(run.durationNanos(1_500));
        return "%d schedulers made, none shut down".formatted(schedulers);
    }
}
