package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;

/** Idle producers each look every millisecond for a batch to flush. */
final class BusyPolling {
    private BusyPolling() {}

    static String perform(Run run) throws InterruptedException {
        List<Job> flushes = new ArrayList<>();
        try (Scheduler scheduler = Scheduler.open(run, "producers")) {
            while (flushes.size() < run.size(4)) {
                Job flush = new FlushBatch(run);
                flushes.add(flush);
                scheduler.repeat(flush, 0, MILLISECONDS.toNanos(1), Scheduler.Repeat.FIXED_RATE);
            }
            NANOSECONDS.sleep(run.durationNanos(3_500));
        }
        return "%d producers made %d empty runs"
                .formatted(flushes.size(), flushes.stream().mapToLong(Job::runs).sum());
    }

    private static final class FlushBatch extends Job {
        FlushBatch(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }
}
