package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Uses of the two APIs that are rare but legal. Every check holds without the agent too. */
public final class Corners {
    public static final int RACES = 3_000;

    private static final long HOUR = 3_600_000;

    private Corners() {}

    public static void main(String[] variants) throws Exception {
        Checks.failFast();
        for (String variant : variants) {
            longestDelayMeansNever(variant);
            clonesAreSeparateTasks(variant);
            cancelRacesWithSchedule(variant);
            twoThreadsScheduleOneTask(variant);
            decoratorKeepsItsCancelToItself(variant);
        }
    }

    private static void longestDelayMeansNever(String variant) throws Exception {
        var pool = Schedulers.pool(variant, "never", 1);
        var runs = new AtomicInteger();
        for (int round = 0; round < 200; round++) {
            // A burst first, since a queue may read the clock less often during one.
            for (int burst = round % 7; burst > 0; burst--) {
                pool.schedule(() -> {}, 1, DAYS).cancel(false);
            }
            pool.purge();
            Future<?> never = pool.schedule(runs::incrementAndGet, Long.MAX_VALUE, NANOSECONDS);
            check(pool.getQueue().poll() == null, variant + " finds a task of 292 years not due");
            pool.schedule(() -> {}, round % 2, NANOSECONDS).get(Checks.PATIENCE_SECONDS * 1_000, MILLISECONDS);
            check(never.cancel(false), variant + " leaves a task of 292 years waiting");
        }
        pool.shutdown();
        Checks.awaitTermination(pool);
        expect(runs.get(), 0, variant + ": runs of tasks of 292 years");
    }

    /** A task can be scheduled only once, so some applications clone a prototype. The clones share its lock. */
    private static void clonesAreSeparateTasks(String variant) throws Exception {
        Timer timer = Schedulers.timer(variant, "clones");
        var prototype = new Prototype(new CountDownLatch(20));
        var far = new ArrayList<TimerTask>();
        for (int index = 0; index < 20; index++) {
            far.add(prototype.copy());
            timer.schedule(far.get(index), HOUR + index);
        }
        far.forEach(TimerTask::cancel);
        // The timer's thread may have dropped some already.
        timer.purge();
        expect(timer.purge(), 0, variant + ": cancelled clones left after a purge");
        for (int index = 0; index < 20; index++) {
            timer.schedule(prototype.copy(), index % 5);
        }
        await(prototype.runs, variant + " runs every clone");
        timer.schedule(new Action(() -> {}), HOUR);
        expectPurged(timer, Stream.generate(prototype::copy).limit(20).toList(), variant + ": clones purged");
        timer.cancel();
    }

    private static void expectPurged(Timer timer, List<TimerTask> tasks, String what) {
        tasks.forEach(task -> timer.schedule(task, 2 * HOUR));
        tasks.forEach(TimerTask::cancel);
        expect(timer.purge(), tasks.size(), what);
    }

    /** Another thread cancels each task as soon as it can see that it is scheduled. */
    private static void cancelRacesWithSchedule(String variant) throws InterruptedException {
        Timer timer = Schedulers.timer(variant, "cancel-race");
        List<TimerTask> tasks = idleTasks();
        inStep(index -> timer.schedule(tasks.get(index), HOUR), index -> {
            while (tasks.get(index).scheduledExecutionTime() == 0) {
                Thread.onSpinWait();
            }
            check(tasks.get(index).cancel(), "a scheduled task can be cancelled");
        });
        timer.cancel();
    }

    /** One of the two is refused, and the task is none the worse. */
    private static void twoThreadsScheduleOneTask(String variant) throws InterruptedException {
        Timer timer = Schedulers.timer(variant, "schedule-race");
        timer.schedule(new Action(() -> {}), HOUR);
        List<TimerTask> tasks = idleTasks();
        var refused = new AtomicInteger();
        IntConsumer schedule = index -> {
            try {
                timer.schedule(tasks.get(index), 2 * HOUR);
            } catch (IllegalStateException e) {
                refused.incrementAndGet();
            }
        };
        inStep(schedule, schedule);
        expect(refused.get(), RACES, variant + ": second schedules refused");
        tasks.forEach(TimerTask::cancel);
        expect(timer.purge(), RACES, variant + ": tasks purged");
        timer.cancel();
    }

    private static void decoratorKeepsItsCancelToItself(String variant) throws InterruptedException {
        var pool = Schedulers.pool(DecoratingPool.class, variant, "opaque", 1);
        pool.decorates = true;
        pool.opaque = true;
        var cancelled = new CountDownLatch(1);
        var runs = new AtomicInteger();
        pool.execute(() -> await(() -> cancelled.getCount() == 0, "the cancel comes"));
        pool.schedule((Runnable) runs::incrementAndGet, 1, MILLISECONDS).cancel(false);
        cancelled.countDown();
        await(() -> pool.getCompletedTaskCount() == 2, variant + " takes the cancelled decorator");
        pool.shutdown();
        Checks.awaitTermination(pool);
        expect(runs.get(), 0, variant + ": runs of a cancelled decorator");
    }

    private static List<TimerTask> idleTasks() {
        return Stream.<TimerTask>generate(() -> new Action(() -> {}))
                .limit(RACES)
                .toList();
    }

    /** Runs both for each index, on two threads that wait for each other now and then. */
    private static void inStep(IntConsumer one, IntConsumer other) throws InterruptedException {
        var arrivals = new AtomicInteger();
        List<Thread> threads = Stream.of(one, other)
                .map(work -> new Thread(() -> {
                    for (int index = 0; index < RACES; index++) {
                        if (index % 250 == 0) {
                            arrivals.incrementAndGet();
                            while (arrivals.get() < 2 * (index / 250 + 1)) {
                                Thread.onSpinWait();
                            }
                        }
                        work.accept(index);
                    }
                }))
                .toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private static final class Prototype extends TimerTask implements Cloneable {
        final CountDownLatch runs;

        Prototype(CountDownLatch runs) {
            this.runs = runs;
        }

        TimerTask copy() {
            try {
                return (TimerTask) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }

        @Override
        public void run() {
            runs.countDown();
        }
    }
}
