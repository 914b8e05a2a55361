package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.CostProfiler;
import dev.tickswap.benchmarks.jmh.Timers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * Threads that each schedule a timeout, work and cancel it, beside a 1 ms heartbeat on the same scheduler. Its arguments are
 * the timers, the threads and the multiplications of the work.
 *
 * <p>Prints, in nanoseconds: the wall and CPU time per timeout, the heartbeat's median and p99 skew, and the p99.9 and the
 * longest of the calls. The calls are timed in a stretch of their own, as reading the clock costs a third of one.
 */
public final class Contention {
    private static final int PENDING = 100;
    private static final int BATCH = 16;
    private static final long BEAT_NANOS = 1_000_000;
    private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final long LONGEST_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final long STRETCH_MILLIS = 1_000;
    private static final Runnable TASK = Thread::onSpinWait;

    private final Timers timers;
    private final int multiplications;
    private final Histogram skews = new ConcurrentHistogram(LONGEST_NANOS, 2);
    private volatile boolean timesCalls = true;
    private volatile boolean measuring;
    private volatile boolean over;

    private Contention(Timers timers, int multiplications) {
        this.timers = timers;
        this.multiplications = multiplications;
    }

    public static void main(String[] args) throws InterruptedException {
        new Contention(Timers.named(args[0]), Integer.parseInt(args[2])).measure(Integer.parseInt(args[1]));
    }

    private void measure(int threads) throws InterruptedException {
        for (int index = 0; index < PENDING; index++) {
            timers.schedule(TASK, TimeUnit.HOURS.toNanos(1));
        }
        Phaser start = new Phaser(1);
        List<Caller> callers = new ArrayList<>();
        for (int index = 0; index < threads; index++) {
            callers.add(new Caller(start));
            callers.get(index).start();
        }
        beat(System.nanoTime());
        start.arrive();
        // Both kinds of call are compiled before either is measured.
        Thread.sleep(STRETCH_MILLIS / 2);
        timesCalls = false;
        Thread.sleep(STRETCH_MILLIS);

        measuring = true;
        double done = -done(callers);
        long cpuNanos = -CostProfiler.cpuNanos();
        long wallNanos = -System.nanoTime();
        Thread.sleep(STRETCH_MILLIS);
        done += done(callers);
        wallNanos += System.nanoTime();
        cpuNanos += CostProfiler.cpuNanos();

        timesCalls = true;
        Thread.sleep(STRETCH_MILLIS);
        over = true;
        Histogram calls = new Histogram(LONGEST_NANOS, 2);
        for (Caller caller : callers) {
            caller.join();
            calls.add(caller.calls);
        }
        Numbers.finish(
                wallNanos / done,
                cpuNanos / done,
                (double) skews.getValueAtPercentile(50),
                (double) skews.getValueAtPercentile(99),
                (double) calls.getValueAtPercentile(99.9),
                (double) calls.getMaxValue());
    }

    /** Each beat schedules the next, as the peers have no periodic timers. */
    private void beat(long dueNanos) {
        long now = System.nanoTime();
        if (measuring) {
            skews.recordValue(Math.max(0, now - dueNanos));
        }
        timers.schedule(() -> beat(now + BEAT_NANOS), BEAT_NANOS);
    }

    private static double done(List<Caller> callers) {
        return callers.stream().mapToLong(caller -> caller.done).sum();
    }

    private final class Caller extends Thread {
        final Histogram calls = new Histogram(LONGEST_NANOS, 2);
        volatile long done;

        private final Phaser start;
        private long product = 1;

        Caller(Phaser start) {
            this.start = start;
        }

        @Override
        public void run() {
            start.awaitAdvance(0);
            for (long count = BATCH; !over; count += BATCH) {
                if (timesCalls) {
                    timedBatch();
                } else {
                    batch();
                }
                done = count;
            }
        }

        private void batch() {
            for (int count = 0; count < BATCH; count++) {
                Object timeout = timers.schedule(TASK, TIMEOUT_NANOS);
                work();
                timers.cancel(timeout);
            }
        }

        private void timedBatch() {
            for (int count = 0; count < BATCH; count++) {
                long startNanos = System.nanoTime();
                Object timeout = timers.schedule(TASK, TIMEOUT_NANOS);
                note(System.nanoTime() - startNanos);
                work();
                startNanos = System.nanoTime();
                timers.cancel(timeout);
                note(System.nanoTime() - startNanos);
            }
        }

        private void note(long nanos) {
            if (measuring) {
                calls.recordValue(nanos);
            }
        }

        /** Each step needs the one before, so the compiler can neither skip nor merge them. */
        private void work() {
            long value = product;
            for (int step = 0; step < multiplications; step++) {
                value = value * value + 1;
            }
            product = value;
        }
    }
}
