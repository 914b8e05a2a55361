package dev.tickswap.sample;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Liveness by reference count. A beat, every 5 s, adds a reference, and a check 10 s after it takes that one away. A
 * client at zero is dropped. One in five falls silent early, and all do at the end.
 */
final class Heartbeats {
    private final Run run;
    private final Scheduler scheduler;
    private final AtomicLong checks = new AtomicLong();
    private final AtomicInteger connected = new AtomicInteger();
    private final AtomicInteger drops = new AtomicInteger();

    private Heartbeats(Run run, Scheduler scheduler) {
        this.run = run;
        this.scheduler = scheduler;
    }

    static String perform(Run run) throws InterruptedException {
        try (Scheduler scheduler = Scheduler.open(run, "liveness")) {
            return new Heartbeats(run, scheduler).watch();
        }
    }

    private String watch() throws InterruptedException {
        int clients = run.size(2_000);
        long periodNanos = run.scaledNanos(5_000);
        long mostBeats = Math.max(1, run.durationNanos(20_000) / periodNanos);
        long planned = 0;
        for (int i = 0; i < clients; i++) {
            long beats = run.random().nextInt(5) == 0 ? 1 + run.random().nextLong(mostBeats) : mostBeats;
            planned += beats;
            scheduler.repeat(
                    new Beat(beats), run.random().nextLong(periodNanos), periodNanos, Scheduler.Repeat.FIXED_RATE);
        }
        long beats = planned;
        run.await("a check of every beat", (mostBeats + 2) * periodNanos, () -> checks.get() >= beats);
        run.checkCount("checks", checks.get(), beats);
        run.checkCount("clients still connected", connected.get(), 0);
        run.check(drops.get() >= clients, "a client was never dropped");
        return "%d clients, %d beats, %d drops".formatted(clients, beats, drops.get());
    }

    /** One client. Only the scheduler's thread touches its count. */
    private final class Beat extends Job {
        private final long beats;
        private int references;

        Beat(long beats) {
            super(run);
            this.beats = beats;
        }

        @Override
        void fire() {
            run.check(runs() <= beats, "a client beat after it was cancelled");
            if (references++ == 0) {
                connected.incrementAndGet();
            }
            scheduler.once(new Check(this), run.scaledNanos(10_000));
            if (runs() == beats) {
                cancel();
            }
        }
    }

    private final class Check extends Job {
        private final Beat client;

        Check(Beat client) {
            super(run);
            this.client = client;
        }

        @Override
        void fire() {
            if (--client.references == 0) {
                connected.decrementAndGet();
                drops.incrementAndGet();
            }
            checks.incrementAndGet();
        }
    }
}
