package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Gives a pool with no worker yet enough tasks without a delay to reach the wheel's FIFO, cancels some, and runs the rest. */
final class FloodScenario extends Scenario {
    private static final int TASKS = 56;

    private volatile boolean mayWork;

    FloodScenario(String options, FaultPoints fault) {
        super(options, fault);
    }

    @Override
    long now() {
        return System.nanoTime();
    }

    @Override
    void play() throws Exception {
        var pool = new ScheduledThreadPoolExecutor(1, (Runnable work) -> mayWork ? new Thread(work) : null);
        pool.setRemoveOnCancelPolicy(true);
        for (int index = 0; index < TASKS; index++) {
            Note note = new Note(false, 1);
            note.schedule(0, () -> note.handle = pool.schedule(note, 0, NANOSECONDS));
        }
        for (int index = 0; index < TASKS; index += 9) {
            Note note = notes.get(index);
            note.doubtful = true;
            attempt(() -> note.cancelled = note.accepted && ((Future<?>) note.handle).cancel(false));
        }
        mayWork = true;
        pool.prestartCoreThread();
        awaitRuns();
        FaultPoints.disarm();
        pool.shutdown();
        Checks.await(pool::isTerminated, "the pool ends");
        check(notes.stream().noneMatch(note -> note.cancelled && note.runs.get() > 0), "no cancelled task runs");
        checkOrder();
        checkRuns();
    }
}
