package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.Validate;

/** One of the {@link Races}: every view of a queue has the adds and cancels that have returned, on whatever thread. */
@Param(name = "tasks", gen = IntGen.class, conf = "1:150")
@Param(name = "engine", gen = IntGen.class, conf = "0:3")
public final class HandOvers {
    private final ScheduledThreadPoolExecutor pool = Races.newPool(1);
    private final Set<Future<?>> kept = ConcurrentHashMap.newKeySet();
    private final Set<Object> gone = ConcurrentHashMap.newKeySet();
    private final Queue<Future<?>> toCancel = new ConcurrentLinkedQueue<>();

    static void theLastCancelEndsAPoolThatIsShutDown() throws InterruptedException {
        for (boolean contended : List.of(false, true)) {
            var pool = new ScheduledThreadPoolExecutor(1);
            pool.setRemoveOnCancelPolicy(true);
            Future<?> last = pool.schedule(() -> {}, 1, HOURS);
            pool.shutdown();
            Checks.await(() -> !contended || Intakes.open(pool), "the intake opens");
            last.cancel(false);
            Checks.awaitTermination(pool);
        }
    }

    static void aSubclassSeesEveryRemoval() {
        var results = new ArrayList<Boolean>();
        var pool = new ScheduledThreadPoolExecutor(1, work -> null) {
            @Override
            public boolean remove(Runnable task) {
                results.add(super.remove(task));
                return true;
            }
        };
        pool.setRemoveOnCancelPolicy(true);
        pool.schedule(() -> {}, 1, HOURS);
        for (int round = 0; round < 3; round++) {
            check(Intakes.open(pool), "the intake opens");
            pool.schedule(() -> {}, 2, HOURS).cancel(false);
        }
        expect(results, List.of(true, true, true), "what a subclass's remove saw");
    }

    @Operation
    public void schedule(@Param(name = "tasks") int tasks) {
        kept.add(pool.schedule(() -> {}, 1, HOURS));
        Intakes.open(pool);
        for (int index = 0; index < tasks; index++) {
            (index % 4 == 0 ? kept : toCancel).add(pool.schedule(() -> {}, 2, HOURS));
        }
    }

    @Operation
    public void cancel(@Param(name = "tasks") int tasks) {
        Intakes.open(pool);
        for (int index = 0; index < tasks; index++) {
            Future<?> task = toCancel.poll();
            if (task != null) {
                task.cancel(false);
                gone.add(task);
            }
        }
    }

    @Operation
    public void look() {
        List<Object> added = List.copyOf(kept);
        List<Object> cancelled = List.copyOf(gone);
        Set<Object> queued = Set.of(pool.getQueue().toArray());
        check(queued.containsAll(added), "the queue has each task whose schedule has returned");
        check(Collections.disjoint(queued, cancelled), "the queue has no task whose cancel has returned");
    }

    @Operation
    public void swap(@Param(name = "engine") int engine) {
        Swaps.swap(pool, Races.ENGINES.get(engine));
    }

    @Validate
    public void end() {
        look();
        expect(pool.shutdownNow().size(), kept.size() + toCancel.size(), "pending tasks");
    }
}
