package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static dev.tickswap.agent.trust.programs.Checks.check;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Threads schedule and cancel each other's tasks, and then race with a shutdown. It checks every task's fate, and
 * prints for each scheduler: name, added, rejected, runs, the least and most cancelled, and periodic tasks.
 */
public final class Stress {
    private static final int THREADS = 4;
    private static final int STEPS = 150;
    private static final long HOUR_MICROS = 3_600_000_000L;

    private final String name;
    private final SplittableRandom seeds;
    private final Queue<Job> accepted = new ConcurrentLinkedQueue<>();
    private final AtomicReferenceArray<Job> recent = new AtomicReferenceArray<>(32);
    private final AtomicInteger rejected = new AtomicInteger();
    /** One of these two is null. */
    private final ScheduledThreadPoolExecutor pool;

    private final Timer timer;

    private Stress(String name, SplittableRandom seeds, ScheduledThreadPoolExecutor pool, Timer timer) {
        this.name = name;
        this.seeds = seeds;
        this.pool = pool;
        this.timer = timer;
    }

    public static void main(String[] variants) throws InterruptedException {
        Checks.failFast();
        var seeds = new SplittableRandom(Long.getLong("stress.seed"));
        for (String variant : variants) {
            var drained = Schedulers.pool(variant, "pool-drained", seeds.nextInt(4));
            var stopped = Schedulers.pool(variant, "pool-stopped", 1 + seeds.nextInt(3));
            var decorated = Schedulers.pool(DecoratingPool.class, variant, "pool-decorated", 2);
            List.of(drained, stopped, decorated).forEach(pool -> pool.setRemoveOnCancelPolicy(seeds.nextBoolean()));
            Timer timer = Schedulers.timer(variant, "timer");
            List<Thread> runs = List.of(
                    start(new Stress(variant + "-pool-drained", seeds.split(), drained, null)::drain),
                    start(new Stress(variant + "-pool-stopped", seeds.split(), stopped, null)::stop),
                    start(new Stress(variant + "-pool-decorated", seeds.split(), decorated, null)::drain),
                    start(new Stress(variant + "-timer", seeds.split(), null, timer)::cancelTimer));
            for (Thread run : runs) {
                run.join();
            }
        }
    }

    private void drain() throws InterruptedException {
        churn();
        race(pool::shutdown);
        Checks.awaitTermination(pool);
        for (Job job : accepted) {
            check(job.runs.get() > 0 || job.future.isCancelled(), name + " ran all that was not cancelled");
        }
        long cancelled = count(Job::wasCancelledWhileScheduled);
        report(cancelled, cancelled);
    }

    @SuppressWarnings("CollectionUndefinedEquality") // The set goes by identity.
    private void stop() throws InterruptedException {
        churn();
        long cancelledBefore = count(Job::wasCancelledWhileScheduled);
        Set<Object> dropped = Collections.newSetFromMap(new IdentityHashMap<>());
        race(() -> dropped.addAll(pool.shutdownNow()));
        Checks.awaitTermination(pool);
        for (Job job : accepted) {
            boolean ranOnce = !job.periodic && job.runs.get() > 0;
            boolean wasDropped = dropped.contains(job.future);
            check(ranOnce || wasDropped || job.future.isCancelled(), name + " accounts for every task");
            check(!(ranOnce && wasDropped), name + " hands back no task that ran");
        }
        report(cancelledBefore, count(Job::wasCancelledWhileScheduled));
    }

    private void cancelTimer() throws InterruptedException {
        churn();
        Thread thread = Checks.thread(name);
        race(timer::cancel);
        await(() -> !thread.isAlive(), name + " ends");
        for (Job job : accepted) {
            check(job.periodic || !job.cancelled || job.runs.get() == 0, name + " runs no cancelled task");
        }
        long cancelled = count(job -> job.cancelled);
        report(cancelled, cancelled);
    }

    /** Ends with nothing left to run. The hour-long tasks make a missed wake-up a hang. */
    private void churn() throws InterruptedException {
        // With tick=auto, the wheel refits once the threads have added a few dozen more.
        for (int far = name.contains("_auto") ? 450 : 1; far > 0; far--) {
            schedule(HOUR_MICROS, false);
        }
        AtomicInteger steps = new AtomicInteger();
        together(random -> {
            for (int step = 0; step < STEPS; step++) {
                if (steps.incrementAndGet() == THREADS * STEPS / 2 && pool instanceof DecoratingPool decorating) {
                    decorating.decorates = true;
                }
                step(random);
            }
        });
        await(() -> count(Job::isAwaited) == 0, name + " runs all that is due");
        for (int round = 0; round < 10; round++) {
            Job job = schedule(seeds.nextLong(1_500), false);
            await(() -> !job.isAwaited(), name + " wakes for an earlier task");
        }
        accepted.stream()
                .filter(job -> job.periodic || job.delayMicros == HOUR_MICROS)
                .forEach(Job::cancel);
    }

    private void step(SplittableRandom random) {
        int choice = random.nextInt(100);
        if (choice < 30) {
            Job victim = recent.get(random.nextInt(recent.length()));
            if (victim != null) {
                victim.cancel();
            }
        } else if (choice < 35) {
            LockSupport.parkNanos(random.nextLong(1_000_000));
        } else if (choice == 35 && pool != null) {
            pool.purge();
            pool.getQueue().peek();
        } else if (choice == 35) {
            timer.purge();
        } else {
            if (pool != null && choice % 4 == 0) {
                Intakes.open(pool);
            }
            long delayMicros = choice < 45 ? HOUR_MICROS : choice < 60 ? 0 : random.nextLong(25_000);
            recent.set(random.nextInt(recent.length()), schedule(delayMicros, choice >= 97));
        }
    }

    /** One thread shuts down while the others go on scheduling. */
    private void race(Runnable shutdown) throws InterruptedException {
        AtomicInteger steps = new AtomicInteger();
        together(random -> {
            for (int step = 0; step < STEPS / 3; step++) {
                if (steps.incrementAndGet() == THREADS * STEPS / 6) {
                    shutdown.run();
                }
                schedule(random.nextLong(2_000), random.nextInt(20) == 0);
            }
        });
    }

    /** Returns null if the scheduler refused. */
    private Job schedule(long delayMicros, boolean periodic) {
        Job job = new Job(delayMicros, periodic);
        try {
            if (pool != null) {
                job.future = periodic
                        ? pool.scheduleAtFixedRate(job, delayMicros, 3_000, MICROSECONDS)
                        : pool.schedule(job, delayMicros, MICROSECONDS);
            } else if (periodic) {
                timer.scheduleAtFixedRate(job, delayMicros / 1_000, 3);
            } else {
                timer.schedule(job, delayMicros / 1_000);
            }
        } catch (RejectedExecutionException | IllegalStateException e) {
            rejected.incrementAndGet();
            return null;
        }
        accepted.add(job);
        return job;
    }

    private void report(long leastCancelled, long mostCancelled) {
        check(count(job -> job.early) == 0, name + " runs nothing early");
        check(count(job -> !job.periodic && job.runs.get() > 1) == 0, name + " runs nothing twice");
        long fired = accepted.stream().mapToLong(job -> job.runs.get()).sum();
        System.out.print(String.format(
                Locale.ROOT,
                "%s %d %d %d %d %d %d%n",
                name,
                accepted.size(),
                rejected.get(),
                fired,
                leastCancelled,
                mostCancelled,
                count(job -> job.periodic)));
    }

    private long count(Predicate<Job> which) {
        return accepted.stream().filter(which).count();
    }

    private void together(Consumer<SplittableRandom> work) throws InterruptedException {
        var threads = new ArrayList<Thread>();
        for (int index = 0; index < THREADS; index++) {
            SplittableRandom random = seeds.split();
            threads.add(start(() -> work.accept(random)));
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private static Thread start(Interruptible work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        thread.start();
        return thread;
    }

    private interface Interruptible {
        void run() throws InterruptedException;
    }

    private final class Job extends TimerTask {
        final long delayMicros;
        final boolean periodic;
        final AtomicInteger runs = new AtomicInteger();
        volatile Future<?> future;
        volatile boolean cancelled;
        volatile boolean early;

        private final long bornNanos = System.nanoTime();
        private final long bornMillis = System.currentTimeMillis();

        Job(long delayMicros, boolean periodic) {
            this.delayMicros = delayMicros;
            this.periodic = periodic;
        }

        @Override
        public void run() {
            long dueMicros = delayMicros + runs.get() * MILLISECONDS.toMicros(3);
            if (pool != null
                    ? System.nanoTime() - bornNanos < dueMicros * 1_000
                    : System.currentTimeMillis() - bornMillis < dueMicros / 1_000) {
                early = true;
            }
            runs.incrementAndGet();
        }

        @Override
        public boolean cancel() {
            boolean took = pool != null ? future.cancel(false) : super.cancel();
            if (took) {
                cancelled = true;
            }
            return took;
        }

        boolean isAwaited() {
            return !cancelled && delayMicros != HOUR_MICROS && runs.get() < (periodic ? 2 : 1);
        }

        boolean wasCancelledWhileScheduled() {
            return future.isCancelled() && (periodic || runs.get() == 0);
        }
    }
}
