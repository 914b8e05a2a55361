package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.lang.ref.Reference;
import java.util.List;
import java.util.stream.Stream;

/** A timer is due every 2 ms while full collections, over a heap of small live objects, stop the world. */
final class LateFromPauses {
    private LateFromPauses() {}

    static String perform(Run run) throws InterruptedException {
        List<long[]> live =
                Stream.generate(() -> new long[1]).limit(run.size(2_000_000)).toList();
        long durationNanos = run.durationNanos(3_000);
        long gapNanos = run.scaledNanos(2);
        long roundNanos = run.scaledNanos(500);
        long rounds = Math.max(1, durationNanos / roundNanos);
        Countdown timers = new Countdown(run);
        long fired = 0;
        try (Scheduler scheduler = Scheduler.open(run, "quotes")) {
            for (long round = 0; round < rounds; round++) {
                for (long delayNanos = gapNanos; delayNanos <= roundNanos; delayNanos += gapNanos) {
                    scheduler.once(timers.newJob(), delayNanos);
                }
                NANOSECONDS.sleep(roundNanos / 2);
                System.gc();
                fired = timers.await(roundNanos);
            }
        } finally {
            Reference.reachabilityFence(live);
        }
        return "%d timers around %d requests for a full collection".formatted(fired, rounds);
    }
}
