package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.Timer;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** A helper starts a scheduler whose thread is no daemon. The JVM outlives main, until it is stopped from outside. */
final class BlocksExit {
    private BlocksExit() {}

    static String perform(Run run) {
        Scheduler scheduler = run.api() == Api.TIMER
                ? new Scheduler.OnTimer(new Timer("tally-reset"))
                : new Scheduler.OnExecutor(new ScheduledThreadPoolExecutor(1, work -> new Thread(work, "tally-reset")));
        scheduler.repeat(new ResetTally(run), 0, run.scaledNanos(1_000), Scheduler.Repeat.FIXED_RATE);
        long patienceNanos = run.durationNanos(4_000);
        long stopNanos = System.nanoTime() + patienceNanos;
        Runnable user = () -> {
            Run.sleepUntil(stopNanos);
            System.exit(0);
        };
        Scheduler.daemons("user").newThread(user).start();
        return "main ends now, and the JVM is stopped in %d ms".formatted(NANOSECONDS.toMillis(patienceNanos));
    }

    private static final class ResetTally extends Job {
        ResetTally(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }
}
