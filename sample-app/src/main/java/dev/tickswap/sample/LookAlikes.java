package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Healthy uses of pools, each of which resembles a finding. They run side by side, each on a pool of its own. */
@SuppressWarnings("FutureReturnValueIgnored") // None of these tasks can throw.
final class LookAlikes {
    private static final int STEPS = 100;

    private final Run run;
    private final List<ScheduledThreadPoolExecutor> pools = new ArrayList<>();
    private final AtomicLong runs = new AtomicLong();

    private LookAlikes(Run run) {
        this.run = run;
    }

    static String perform(Run run) throws InterruptedException {
        LookAlikes all = new LookAlikes(run);
        long durationNanos = run.durationNanos(3_500);
        all.checkResultsInAfterExecute();
        all.runLongWithAFixedDelay();
        all.loadSessionsAtOnce();
        all.startWorkersInALoop();
        all.rearmUntilShutdown();
        all.drainAfterShutdown();
        all.staggerProbes();
        all.start("debounce", RearmingLookAlikes.Debounce::new);
        all.start("drain", RearmingLookAlikes.Drain::new);
        all.start("sweep", pool -> new RearmingLookAlikes.Sweep(pool, System.nanoTime()));
        all.start("paced", pool -> new RearmingLookAlikes.Send(pool, new Object()));
        ScheduledThreadPoolExecutor connections = all.pool("connections");
        ScheduledThreadPoolExecutor deadlines = all.pool("deadlines");
        ScheduledThreadPoolExecutor lookups = all.pool("lookups");
        long startNanos = System.nanoTime();
        for (int step = 1; step <= STEPS; step++) {
            Run.sleepUntil(startNanos + Run.spread(durationNanos, step, STEPS));
            all.connect(connections, step);
            all.addShortTimeouts(deadlines);
            if (step % 20 == 0) {
                all.readAFailure(lookups);
                all.forwardAFailure(lookups, LookAlikes::lookUpMissingKey);
            }
        }
        for (ScheduledThreadPoolExecutor pool : all.pools) {
            pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
            pool.shutdown();
            run.check(pool.awaitTermination(2, MINUTES), "a pool did not terminate");
        }
        return "%d pools, all terminated".formatted(all.pools.size());
    }

    private ScheduledThreadPoolExecutor pool(String name) {
        pools.add(Scheduler.newPool(run, name));
        return pools.get(pools.size() - 1);
    }

    /** A report merges the pools of a site that gives them many names, so these have a site of their own. */
    private void start(String name, Function<ScheduledThreadPoolExecutor, Runnable> task) {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1, Scheduler.daemons(name));
        pools.add(pool);
        pool.execute(task.apply(pool));
    }

    /** Unlike worker-overloaded, each probe has a phase of its own. */
    private void staggerProbes() {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1, Scheduler.daemons("staggered-probes"));
        pools.add(pool);
        for (int probe = 0; probe < 20; probe++) {
            Runnable work = () -> Run.sleepUntil(System.nanoTime() + run.scaledNanos(20));
            pool.scheduleAtFixedRate(work, run.scaledNanos(45L * probe), run.scaledNanos(900), NANOSECONDS);
        }
    }

    /** Unlike queue-stalled, it reads only the futures that are done. */
    private void checkResultsInAfterExecute() {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1, Scheduler.daemons("checked")) {
            @Override
            protected void afterExecute(Runnable task, @Nullable Throwable thrown) {
                if (task instanceof Future<?> future && future.isDone()) {
                    runs.incrementAndGet();
                }
            }
        };
        pools.add(pool);
        pool.scheduleAtFixedRate(() -> runs.incrementAndGet(), 0, run.scaledNanos(100), NANOSECONDS);
    }

    /** Unlike task-overruns, the delay counts from the end of a run. */
    private void runLongWithAFixedDelay() {
        Runnable compact = () -> Run.sleepUntil(System.nanoTime() + run.scaledNanos(400));
        pool("compaction").scheduleWithFixedDelay(compact, 0, run.scaledNanos(50), NANOSECONDS);
    }

    /** Unlike queue-growing, the queue is deep from the start and stays so. */
    private void loadSessionsAtOnce() {
        ScheduledThreadPoolExecutor pool = pool("stored-sessions");
        for (int session = 0; session < 5_000; session++) {
            pool.schedule(() -> runs.incrementAndGet(), 12, HOURS);
        }
    }

    /** Unlike queue-growing, the queue fills only until its first timers come due. */
    private void addShortTimeouts(ScheduledThreadPoolExecutor pool) {
        for (int call = 0; call < 50; call++) {
            pool.schedule(() -> runs.incrementAndGet(), run.scaledNanos(10_000), NANOSECONDS);
        }
    }

    /** Unlike periodic-duplicates, one loop makes the copies. */
    private void startWorkersInALoop() {
        ScheduledThreadPoolExecutor pool = pool("consumers");
        for (int worker = 0; worker < 4; worker++) {
            pool.scheduleWithFixedDelay(() -> runs.incrementAndGet(), 0, run.scaledNanos(200), NANOSECONDS);
        }
    }

    /** Unlike periodic-duplicates, each copy serves a connection of its own. */
    private void connect(ScheduledThreadPoolExecutor pool, int step) {
        if (step % 8 == 0) {
            AtomicLong beats = new AtomicLong();
            pool.scheduleAtFixedRate(() -> beats.incrementAndGet(), 0, run.scaledNanos(500), NANOSECONDS);
        }
    }

    /** Unlike busy-polling, each run has work to do. Unlike rejected-after-shutdown, only its last is refused. */
    private void rearmUntilShutdown() {
        ScheduledThreadPoolExecutor pool = pool("frames");
        pool.execute(new Runnable() {
            @Override
            public void run() {
                Run.sleepUntil(System.nanoTime() + run.scaledNanos(3));
                try {
                    pool.schedule(this, run.scaledNanos(10), NANOSECONDS);
                } catch (RejectedExecutionException e) {
                    run.check(pool.isShutdown(), "a running pool refused a task");
                }
            }
        });
    }

    /** Unlike shutdown-delayed, the last task is soon due. */
    private void drainAfterShutdown() {
        ScheduledThreadPoolExecutor pool = pool("last-flush");
        pool.schedule(() -> runs.incrementAndGet(), run.scaledNanos(1_200), NANOSECONDS);
        pool.shutdown();
    }

    /** Unlike task-failing, the caller hears of the exception. */
    private void readAFailure(ScheduledThreadPoolExecutor pool) throws InterruptedException {
        try {
            pool.submit(LookAlikes::lookUpMissingKey).get();
            run.check(false, "a task that threw had a result");
        } catch (ExecutionException e) {
            run.check(e.getCause() instanceof IllegalArgumentException, "a future held another exception");
        }
    }

    /** Unlike task-failing, the wrapper that catches the exception passes it on to the caller. */
    private void forwardAFailure(ScheduledThreadPoolExecutor pool, Runnable work) {
        CompletableFuture<Boolean> found = new CompletableFuture<>();
        pool.execute(() -> {
            try {
                work.run();
                found.complete(true);
            } catch (RuntimeException e) {
                found.completeExceptionally(e);
            }
        });
        run.check(!found.exceptionally(thrown -> false).join(), "a task that threw had a result");
    }

    private static void lookUpMissingKey() {
        throw new IllegalArgumentException("no such key");
    }
}
