package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static java.util.concurrent.TimeUnit.HOURS;

import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;

/** Makes a caller wait in line for a pool's lock, and then sends adds and cancels through the intake which that opens. */
final class ContendedScenario extends Scenario {
    private static final long HOUR = HOURS.toNanos(1);

    private ScheduledThreadPoolExecutor pool;
    private volatile boolean calling;
    private volatile boolean waited;

    ContendedScenario(String options, FaultPoints fault) {
        super(options, fault);
    }

    @Override
    void play() throws Exception {
        pool = new ScheduledThreadPoolExecutor(1);
        pool.setRemoveOnCancelPolicy(true);
        schedule(pool, HOUR);
        schedule(pool, HOUR);
        do {
            // The worker closes it again if it has yet to look at the queue.
            scheduleAfterAWait();
        } while (!fault.hasStruck() && !isIntakeOpen());
        for (int index = 0; index < 120; index++) {
            schedule(pool, (2 + index % 3) * HOUR);
            if (index % 3 == 1) {
                cancel(notes.get(index % 2 == 0 ? notes.size() - 1 : index / 2 + 1));
            }
        }
        schedule(pool, 200_000);
        // These are due after the worker's next look, so they wake nobody.
        attempt(() -> Intakes.open(pool));
        schedule(pool, 300_000);
        schedule(pool, 250_000);
        awaitRuns();
        attempt(() -> Intakes.open(pool));
        cancel(schedule(pool, 2 * HOUR));
        schedule(pool, 2 * HOUR);
        attempt(() -> Swaps.swap(pool, "engine=jdk"));
        finish();
    }

    private boolean isIntakeOpen() throws IllegalAccessException {
        FaultPoints.disarm();
        boolean open = Intakes.isOpen(pool);
        fault.arm();
        return open;
    }

    /** The queue calls a candidate's {@code equals} with its lock held. */
    private void scheduleAfterAWait() throws Exception {
        Thread caller = Thread.currentThread();
        var held = new CountDownLatch(1);
        Object slow = new Object() {
            @Override
            @SuppressWarnings("EqualsHashCode")
            public boolean equals(Object other) {
                held.countDown();
                while (!waited && (!calling || LockSupport.getBlocker(caller) == null)) {
                    LockSupport.parkNanos(20_000);
                }
                return true;
            }
        };
        calling = false;
        waited = false;
        Thread holder = new Thread(() -> {
            FaultPoints.disarm();
            check(pool.getQueue().contains(slow), "the queue has a task");
        });
        holder.start();
        held.await();
        calling = true;
        schedule(pool, 2 * HOUR);
        waited = true;
        holder.join();
    }

    private void cancel(Note note) throws Exception {
        if (note.handle instanceof Future<?> future && !note.doubtful) {
            note.doubtful = true;
            attempt(() -> note.cancelled = future.cancel(false));
        }
    }

    private void finish() throws Exception {
        FaultPoints.disarm();
        Set<Object> queued = Set.of(pool.shutdownNow().toArray());
        for (Note note : notes) {
            check(!note.far || !note.isLive() || queued.contains(note.handle), "a pending task is in the queue");
            check(!note.cancelled || !queued.contains(note.handle), "a cancelled task has left the queue");
        }
        Checks.awaitTermination(pool);
        checkRuns();
    }
}
