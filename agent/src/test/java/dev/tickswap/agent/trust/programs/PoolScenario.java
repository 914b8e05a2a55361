package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Uses most of what an executor and its queue offer. */
final class PoolScenario extends Scenario {
    private DecoratingPool pool;

    PoolScenario(String options, FaultPoints fault) {
        super(options, fault);
    }

    @Override
    void play() throws Exception {
        pool = new DecoratingPool(2, Thread::new);
        pool.setRemoveOnCancelPolicy(true);
        var gate = new Semaphore(0);
        var held = new CountDownLatch(1);
        boolean oneWorker = attempt(() -> pool.execute(() -> {
            held.countDown();
            gate.acquireUninterruptibly();
        }));
        if (oneWorker) {
            Checks.await(held, "the first task runs");
        }
        for (int index = 0; index < 36; index++) {
            pool.decorates = index % 12 == 11;
            Note far = schedule(pool, HOURS.toNanos(index < 24 ? 1 : index));
            if (index % 3 == 1) {
                cancel(far);
            }
        }
        pool.decorates = false;
        Note periodic = new Note(false, 3);
        periodic.schedule(0, () -> periodic.handle = pool.scheduleAtFixedRate(periodic, 0, 300_000, NANOSECONDS));
        for (int index = 0; index < 8; index++) {
            schedule(pool, index * 5 % 8 * 150_000L);
        }
        cancel(schedule(pool, 400_000));
        inspect();
        pool.setRemoveOnCancelPolicy(false);
        cancel(schedule(pool, HOURS.toNanos(2)));
        awaitRuns();
        cancel(periodic);

        schedule(pool, 300_000);
        attempt(() -> Swaps.swap(pool, options + (options.contains("=jdk") ? ",engine=wheel" : ",engine=jdk")));
        schedule(pool, 100_000);
        attempt(() -> Swaps.swap(pool, options + ",cancel=remove"));
        cancel(schedule(pool, HOURS.toNanos(3)));
        awaitRuns();
        if (oneWorker) {
            checkOrder();
        }
        gate.release();
        needBothWorkers();
        failAndRead();
        finish();
    }

    private void cancel(Note note) throws Exception {
        if (note.handle instanceof Future<?> future) {
            note.doubtful = true;
            attempt(() -> note.cancelled = future.cancel(false));
            check(!note.cancelled || future.isCancelled(), "a cancelled future says so");
        }
    }

    private void inspect() throws Exception {
        var queue = pool.getQueue();
        Note live = notes.stream().filter(Note::isLive).findFirst().orElseThrow();
        attempt(() -> check(queue.peek() != null, "a queue with tasks has a first"));
        attempt(() -> check(queue.contains(live.handle), "the queue has a pending task"));
        attempt(() -> check(queue.toArray().length > 20 && queue.size() > 20, "the queue shows its tasks"));
        attempt(() -> check(!pool.remove(live), "a task's work is not in the queue"));
        attempt(pool::purge);
    }

    /** Hangs if a sleeping worker is not woken. */
    private void needBothWorkers() throws Exception {
        var meeting = new Phaser(2);
        var met = new CountDownLatch(2);
        Runnable meet = () -> {
            meeting.arriveAndAwaitAdvance();
            met.countDown();
        };
        if (attempt(() -> pool.execute(meet)) && attempt(() -> pool.schedule(meet, 100_000, NANOSECONDS))) {
            Checks.await(met, "two due tasks get two workers");
        }
        meeting.forceTermination();
        pool.decorates = true;
        schedule(pool, 100_000);
        pool.decorates = false;
    }

    private void failAndRead() throws Exception {
        var thrown = new IllegalStateException();
        List<Future<?>> failing = new ArrayList<>();
        attempt(() -> failing.add(pool.submit(() -> {
            throw thrown;
        })));
        for (Future<?> future : failing) {
            try {
                future.get(Checks.PATIENCE_SECONDS, TimeUnit.SECONDS);
                check(false, "a task's exception reaches its future");
            } catch (ExecutionException e) {
                expect(e.getCause(), thrown, "a failed future's cause");
            }
        }
    }

    private void finish() throws Exception {
        awaitRuns();
        FaultPoints.disarm();
        check(fault.hasStruck() || Swaps.isOnEngine(pool) != options.contains("=jdk"), "the swap took");
        List<Runnable> queued = List.copyOf(pool.getQueue());
        expect(queued.stream().distinct().count(), (long) queued.size(), "distinct tasks in the queue");
        for (Note note : notes) {
            if (note.isLive() && note.far) {
                check(queued.contains(note.handle), "a pending task is in the queue");
            } else if (note.isLive()) {
                ((Future<?>) note.handle).get(Checks.PATIENCE_SECONDS, TimeUnit.SECONDS);
            }
        }
        fault.arm();
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        if (!attempt(pool::shutdown)) {
            pool.shutdownNow();
        }
        try {
            check(!attempt(() -> pool.execute(() -> {})), "a pool that is shut down takes no task");
        } catch (RejectedExecutionException e) {
            // As it should be.
        }
        Checks.awaitTermination(pool);
        checkRuns();
    }
}
