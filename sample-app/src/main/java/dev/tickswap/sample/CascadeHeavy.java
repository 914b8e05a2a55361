package dev.tickswap.sample;

/** Timers of 1 to 3 s that all fire. On a wheel with a very fine tick and few slots, each comes down many levels. */
final class CascadeHeavy {
    private CascadeHeavy() {}

    static String perform(Run run) throws InterruptedException {
        int timers = run.size(50_000);
        long durationNanos = run.durationNanos(500);
        long longestNanos = run.scaledNanos(3_000);
        Countdown leases = new Countdown(run);
        try (Scheduler scheduler = Scheduler.open(run, "leases")) {
            long startNanos = System.nanoTime();
            for (int i = 0; i < timers; i++) {
                Run.sleepUntil(startNanos + Run.spread(durationNanos, i, timers));
                scheduler.once(leases.newJob(), run.random().nextLong(longestNanos / 3, longestNanos));
            }
            return "%d timers fired".formatted(leases.await(longestNanos));
        }
    }
}
