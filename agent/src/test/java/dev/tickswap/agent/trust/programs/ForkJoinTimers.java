package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;

/** Delayed tasks on fork-join pools, for JDK 25 on. Each case has a pool of its own, numbered in this order. */
public final class ForkJoinTimers {
    public static final int RACES = 20_000;
    public static final int PILED = 5_000;
    public static final long BUSY_MILLIS = 200;

    private ForkJoinTimers() {}

    public static void main(String[] arguments) throws Exception {
        Checks.failFast();
        everyEnding(pool());
        System.out.println(cancelsRaceWithFires(pool()));
        busyWorker(pool());
        pileUp(pool());
        futures();
        sleepInAVirtualThread();
    }

    /** Two timers are older than the agent: one is cancelled under it, and the other goes on firing. */
    public static final class Attached {
        private Attached() {}

        public static void main(String[] arguments) throws Exception {
            Checks.failFast();
            ScheduledExecutorService pool = pool();
            var beat = new Beat();
            pool.scheduleWithFixedDelay(beat, 0, 5, MILLISECONDS);
            Future<?> old = pool.schedule(new Once(), 1, HOURS);
            await(() -> beat.runs.get() > 2, "both are in the heap");
            Attaching.ifAsked(arguments);
            int before = beat.runs.get();
            check(old.cancel(false), "the old timer is cancelled");
            await(() -> beat.runs.get() > before + 3, "the old periodic task goes on");
            futures();
            pool.shutdown();
            Checks.awaitTermination(pool);
        }
    }

    private static void everyEnding(ScheduledExecutorService pool) throws Exception {
        var once = new Once();
        for (int index = 0; index < 30; index++) {
            Future<?> far = pool.schedule(once, 1, HOURS);
            check(far.cancel(false), "it is cancelled");
            check(far.cancel(false) && far.isCancelled(), "a second cancel changes nothing");
        }
        for (int index = 0; index < 20; index++) {
            Future<?> near = pool.schedule(once, index, MICROSECONDS);
            near.get();
            check(!near.cancel(false), "a task that has run cannot be cancelled");
        }
        expect(once.runs.get(), 20, "runs");
        expect(pool.schedule(ForkJoinTimers::answer, 1, MILLISECONDS).get(), 42, "the callable's result");
        check(causeOf(pool.schedule(ForkJoinTimers::fail, 1, MILLISECONDS)) instanceof IllegalStateException, "thrown");
        check(causeOf(pool.scheduleAtFixedRate(new Dying(), 0, 2, MILLISECONDS)) instanceof AssertionError, "died");
        Future<?> periodic = pool.scheduleWithFixedDelay(new Beat(), 1, 1, HOURS);
        pool.shutdown();
        Checks.awaitTermination(pool);
        check(periodic.isCancelled(), "a shutdown cancels a periodic task");
        try {
            pool.schedule(once, 1, MILLISECONDS);
            check(false, "a pool that was shut down refuses tasks");
        } catch (RejectedExecutionException expected) {
            // As it should.
        }
    }

    /** Returns how many ran. */
    private static int cancelsRaceWithFires(ScheduledExecutorService pool) throws Exception {
        var once = new Once();
        var batch = new ArrayList<Future<?>>();
        for (int round = 0; round < RACES / 100; round++) {
            for (int index = 0; index < 100; index++) {
                batch.add(pool.schedule(once, index % 10 == 0 ? Integer.MAX_VALUE : index, MICROSECONDS));
            }
            if (round % 2 == 0) {
                batch.get(1).get();
            }
            batch.forEach(future -> future.cancel(false));
            batch.clear();
        }
        pool.shutdown();
        Checks.awaitTermination(pool);
        return once.runs.get();
    }

    /** The pool's one worker is busy with a task that is no timer. */
    private static void busyWorker(ScheduledExecutorService pool) throws Exception {
        var started = new CountDownLatch(1);
        var release = new CountDownLatch(1);
        pool.execute(() -> {
            started.countDown();
            // Not a managed wait, for which the pool would start another worker.
            await(() -> release.getCount() == 0, "released");
        });
        await(started, "the worker is busy");
        Future<?> late = pool.schedule(new Once(), 0, MILLISECONDS);
        await(() -> ((ForkJoinPool) pool).getQueuedSubmissionCount() == 1, "the timer is handed to the workers");
        Thread.sleep(BUSY_MILLIS);
        release.countDown();
        late.get();
        pool.shutdown();
        Checks.awaitTermination(pool);
    }

    private static void pileUp(ScheduledExecutorService pool) throws Exception {
        for (int index = 0; index < PILED; index++) {
            pool.schedule(new Once(), 1, HOURS);
        }
        // A new chunk makes the agent look at the queues.
        try (var recording = new Recording()) {
            recording.start();
        }
        pool.shutdownNow();
        Checks.awaitTermination(pool);
    }

    private static void futures() throws Exception {
        for (int index = 0; index < 10; index++) {
            check(
                    causeOf(new CompletableFuture<>().orTimeout(1, MILLISECONDS)) instanceof TimeoutException,
                    "timed out");
        }
        for (int index = 0; index < 20; index++) {
            check(new CompletableFuture<>().orTimeout(1, HOURS).complete("in time"), "completed in time");
        }
        expect(
                new CompletableFuture<>()
                        .completeOnTimeout("late", 1, MILLISECONDS)
                        .get(),
                "late",
                "the fallback");
        var once = new Once();
        CompletableFuture.delayedExecutor(1, MILLISECONDS).execute(once);
        await(() -> once.runs.get() == 1, "a delayed executor runs its task");
        // The delay thread runs one at a time, so the runs above have ended once this one has begun.
        var last = new CountDownLatch(1);
        CompletableFuture.delayedExecutor(0, MILLISECONDS, Runnable::run).execute(last::countDown);
        await(last, "the last timer fires");
    }

    private static void sleepInAVirtualThread() throws Exception {
        Runnable naps = () -> {
            for (int nap = 0; nap < 50; nap++) {
                LockSupport.parkNanos(100_000);
            }
        };
        ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, naps)).join();
    }

    /** By a cast, so that this compiles on 17. */
    private static ScheduledExecutorService pool() {
        return (ScheduledExecutorService) new ForkJoinPool(1);
    }

    private static Throwable causeOf(Future<?> future) throws InterruptedException {
        try {
            throw new AssertionError("it gave " + future.get());
        } catch (ExecutionException e) {
            return e.getCause();
        }
    }

    private static int answer() {
        return 42;
    }

    private static int fail() {
        throw new IllegalStateException();
    }

    private static final class Once implements Runnable {
        final AtomicInteger runs = new AtomicInteger();

        @Override
        public void run() {
            runs.incrementAndGet();
        }
    }

    private static final class Beat implements Runnable {
        final AtomicInteger runs = new AtomicInteger();

        @Override
        public void run() {
            runs.incrementAndGet();
        }
    }

    private static final class Dying implements Runnable {
        private int runs;

        @Override
        public void run() {
            check(++runs < 5, "it lives");
        }
    }
}
