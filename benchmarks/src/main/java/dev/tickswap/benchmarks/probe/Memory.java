package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.Timers;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** Prints the live bytes per pending timer at a million, those left after cancelling all, and those per empty scheduler. */
public final class Memory {
    private static final int TIMERS = 1_000_000;
    private static final int SCHEDULERS = 1_000;
    private static final long HOUR = TimeUnit.HOURS.toNanos(1);
    private static final Runnable TASK = Thread::onSpinWait;

    private Memory() {}

    @SuppressWarnings("ReachabilityFenceUsage") // Nothing is measured after a failure.
    public static void main(String[] args) throws InterruptedException {
        Timers timers = Timers.named(args[0]);
        SplittableRandom random = new SplittableRandom(1);
        Object[] handles = new Object[TIMERS];
        timers.cancel(timers.schedule(TASK, HOUR));
        // The first reading frees what start-up left behind, some of it through other threads.
        Numbers.liveBytes();
        Thread.sleep(500);
        long empty = Numbers.liveBytes();
        Arrays.setAll(handles, index -> timers.schedule(TASK, HOUR + random.nextLong(HOUR)));
        long full = Numbers.liveBytes();
        for (Object handle : handles) {
            timers.cancel(handle);
        }
        Arrays.fill(handles, TASK);
        timers.purge();
        long drained = Numbers.liveBytes();
        List<Timers> schedulers = new ArrayList<>();
        for (int index = 0; index < SCHEDULERS; index++) {
            // Used once, so that it has its thread and whatever it allocates on demand.
            Timers used = Timers.named(args[0]);
            used.cancel(used.schedule(TASK, HOUR));
            used.purge();
            schedulers.add(used);
        }
        long many = Numbers.liveBytes();
        Reference.reachabilityFence(List.of(timers, handles, schedulers));
        Numbers.finish(
                (double) (full - empty) / TIMERS, (double) (drained - empty), (double) (many - drained) / SCHEDULERS);
    }
}
