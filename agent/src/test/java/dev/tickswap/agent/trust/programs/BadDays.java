package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;
import java.util.Timer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;

/** A real full heap, and real stack overflows. Takes which of the two, and then the options of each engine to try. */
public final class BadDays {
    private static final int TIMERS = 2_000;
    private static final long SECOND_NANOS = 1_000_000_000;

    private static volatile Object[] ballast;

    private BadDays() {}

    public static void main(String[] args) throws Exception {
        Checks.failFast();
        List<Both> all =
                List.of(args).subList(1, args.length).stream().map(Both::new).toList();
        if (args[0].equals("heap")) {
            fillHeapWhileTimersComeDue(all);
        } else {
            for (Both both : all) {
                both.overflow();
            }
        }
        for (Both both : all) {
            both.checkAndEnd();
        }
    }

    private static void fillHeapWhileTimersComeDue(List<Both> all) throws Exception {
        var pool = all.get(0).pool;
        Future<?> far = pool.schedule(() -> {}, 1, HOURS);
        Thread waiter = new Thread(() -> Checks.await(() -> awaitEnd(far), "a cancel wakes get()"));
        waiter.start();
        Checks.await(() -> waiter.getState() == Thread.State.WAITING, "get() waits");
        // The program's own paths, and the JDK's, must have linked before memory runs out.
        Future<?> first = pool.schedule(() -> {}, 1, HOURS);
        first.cancel(false);
        awaitEnd(first);
        new Count(new AtomicIntegerArray(1), 0).run();
        var prepared = new OutOfMemoryError();
        Runnable failing = () -> {
            throw prepared;
        };
        awaitEnd(pool.submit(failing));
        Future<?> failed = pool.schedule(failing, 1_500, MILLISECONDS);
        for (Both both : all) {
            for (int index = 0; index < TIMERS; index++) {
                both.schedule(1_000 + index / 4);
            }
        }
        long endNanos = System.nanoTime() + 2 * SECOND_NANOS;
        LockSupport.parkNanos(1);
        for (int length = 1 << 16; length > 0; length >>= 2) {
            try {
                while (true) {
                    Object[] link = new Object[length];
                    link[0] = ballast;
                    ballast = link;
                }
            } catch (OutOfMemoryError e) {
                // Smaller ones may still fit.
            }
        }
        far.cancel(false);
        while (System.nanoTime() - endNanos < 0) {
            LockSupport.parkNanos(SECOND_NANOS / 20);
        }
        ballast = null;
        waiter.join();
        Checks.await(failed::isDone, "a task that threw has a finished future");
    }

    private static boolean awaitEnd(Future<?> future) {
        try {
            future.get();
        } catch (Exception | OutOfMemoryError e) {
            // Only that it returns matters.
        }
        return future.isDone();
    }

    /** An executor and a Timer, which take turns at the tasks. */
    private static final class Both {
        private static final int MOST = 40_000;

        final String options;
        final ScheduledThreadPoolExecutor pool;
        final Timer timer;
        final AtomicIntegerArray runs = new AtomicIntegerArray(MOST);
        final boolean[] owed = new boolean[MOST];
        final Object[] handles = new Object[MOST];
        int scheduled;
        int cancelled;

        Both(String options) {
            this.options = options;
            Swaps.setDefault(options);
            pool = new ScheduledThreadPoolExecutor(1);
            pool.setRemoveOnCancelPolicy(true);
            timer = new Timer();
            check(Swaps.isOnEngine(pool), "the swap took");
        }

        void schedule(long delayMillis) {
            int index = scheduled++;
            Runnable work = new Count(runs, index);
            if (index % 2 == 0) {
                handles[index] = pool.schedule(work, delayMillis, MILLISECONDS);
            } else {
                Action task = new Action(work);
                handles[index] = task;
                timer.schedule(task, delayMillis);
            }
            owed[index] = true;
        }

        void cancel() {
            int index = cancelled;
            cancelled += 3;
            owed[index] = false;
            if (handles[index] instanceof Future<?> future) {
                future.cancel(false);
            } else if (handles[index] instanceof Action task) {
                task.cancel();
            }
        }

        void overflow() throws InterruptedException {
            for (int index = 0; index < TIMERS; index++) {
                schedule(300 + index % 200);
            }
            cancel();
            cancel();
            Thread diver = new Thread(
                    null,
                    () -> {
                        for (int round = 0; round < 40; round++) {
                            dive(round % 4 == 0);
                        }
                    },
                    "diver",
                    200_000);
            diver.start();
            diver.join();
            check(scheduled > TIMERS + 30, "some calls overflowed and were tried again");
        }

        /** Each failed call is tried again one frame higher, and so fails a little further in. */
        @SuppressWarnings("InfiniteRecursion")
        private void dive(boolean cancels) {
            try {
                dive(cancels);
            } catch (StackOverflowError e) {
                if (cancels && cancelled < scheduled) {
                    cancel();
                } else if (scheduled < MOST) {
                    schedule(300 + scheduled % 200);
                }
            }
        }

        void checkAndEnd() throws InterruptedException {
            for (int index = 0; index < scheduled; index++) {
                int task = index;
                Checks.await(() -> !owed[task] || runs.get(task) > 0, options + " runs task " + task);
            }
            var alive = new CountDownLatch(2);
            pool.execute(alive::countDown);
            timer.schedule(new Action(alive::countDown), 0);
            Checks.await(alive, options + " still works");
            pool.shutdown();
            timer.cancel();
            Checks.awaitTermination(pool);
            for (int index = 0; index < scheduled; index++) {
                expect(runs.get(index) <= 1, true, options + " runs no task twice");
            }
        }
    }

    private record Count(AtomicIntegerArray runs, int index) implements Runnable {
        @Override
        public void run() {
            runs.incrementAndGet(index);
        }
    }
}
