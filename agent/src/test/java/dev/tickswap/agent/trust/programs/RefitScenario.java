package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static java.util.concurrent.TimeUnit.HOURS;

import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Makes {@code tick=auto} refit a wheel while tasks fire, and then swaps it. */
final class RefitScenario extends Scenario {
    private static final int WINDOW = 512;
    private static final String AUTO = "engine=wheel,tick=auto";

    private ScheduledThreadPoolExecutor pool;

    RefitScenario(String options, FaultPoints fault) {
        super(options, fault);
    }

    @Override
    void play() throws Exception {
        pool = new ScheduledThreadPoolExecutor(1);
        attempt(() -> Swaps.swap(pool, AUTO));
        // The wheel looks at the clock, and so at its window, at every 64th add at least.
        for (int index = 0; index < WINDOW + 70; index++) {
            schedule(pool, index % 100 == 99 ? 200_000 : HOURS.toNanos(1));
        }
        schedule(pool, 200_000);
        awaitRuns();
        FaultPoints.disarm();
        Checks.await(() -> fault.hasStruck() || Swaps.tickNanos(pool) > 1_000_000, "the wheel refits");
        fault.arm();
        attempt(() -> Swaps.swap(pool, AUTO + ",cancel=remove"));
        schedule(pool, 100_000);
        awaitRuns();
        FaultPoints.disarm();
        Set<Runnable> pending = Set.of(pool.shutdownNow().toArray(Runnable[]::new));
        for (Note note : notes) {
            check(!note.far || !note.isLive() || pending.contains(note.handle), "a pending task is in the queue");
        }
        checkRuns();
    }
}
