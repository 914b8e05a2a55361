package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Semaphore;

/** A task waits for a reply that never comes. It is still waiting when the JVM exits, and so is the task behind it. */
final class StuckTask {
    private StuckTask() {}

    static String perform(Run run) throws InterruptedException {
        // Left open: closing it would wait for the stuck task.
        Scheduler scheduler = Scheduler.open(run, "config-refresh");
        Job fetch = new FetchWithoutTimeout(run);
        scheduler.once(fetch, run.scaledNanos(50));
        run.await("the task to start", run.scaledNanos(50), () -> fetch.runs() > 0);
        Job behind = new Countdown(run).newJob();
        scheduler.once(behind, 0);
        long stuckNanos = run.durationNanos(5_000);
        NANOSECONDS.sleep(stuckNanos);
        run.checkCount("runs of the task behind the stuck one", behind.runs(), 0);
        return "one task stuck for %d ms, one waiting behind it".formatted(NANOSECONDS.toMillis(stuckNanos));
    }

    private static final class FetchWithoutTimeout extends Job {
        FetchWithoutTimeout(Run run) {
            super(run);
        }

        @Override
        void fire() {
            new Semaphore(0).acquireUninterruptibly();
        }
    }
}
