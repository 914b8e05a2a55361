package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;

import io.netty.util.HashedWheelTimer;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Ends bursts of tasks in every way, and checks that their memory goes with them. Takes the agent to attach. */
public final class Bursts {
    private static final int TASKS = 40_000;
    /** The agent's notes on one burst are several times this. */
    private static final long SLACK_BYTES = 1_200_000;

    private static final long HOUR = 3_600_000;

    private Bursts() {}

    public static void main(String[] agent) throws Exception {
        Checks.failFast();
        var gate = new Semaphore(0);
        var fired = new CountDownLatch(TASKS);
        var firing = new Timer(true);
        firing.schedule(new Action(gate::acquireUninterruptibly), 0);
        fill(firing, () -> new Action(fired::countDown), 1);
        var purged = new Timer(true);
        List<TimerTask> toCancel = fill(purged, () -> new Action(() -> {}), HOUR);
        var cancelled = new Timer(true);
        fill(cancelled, () -> new Action(() -> {}), HOUR);
        Attaching.ifAsked(agent);

        gate.release();
        Checks.await(fired, "the older tasks run");
        toCancel.forEach(TimerTask::cancel);
        toCancel.clear();
        purged.purge();
        cancelled.cancel();
        long afterOlder = liveBytes();

        freesAtOnce("decorated tasks that ran", Bursts::runDecorated);
        freesAtOnce("decorated tasks that were purged", () -> {
            DecoratingPool pool = decoratingPool();
            fill(pool, HOUR).forEach(future -> future.cancel(false));
            pool.purge();
        });
        freesAtOnce("decorated tasks that shutdownNow dropped", () -> {
            DecoratingPool pool = decoratingPool();
            fill(pool, HOUR);
            pool.shutdownNow();
        });
        freesAtOnce("cloned tasks", () -> {
            List<TimerTask> clones = fill(purged, CloneableTask::new, HOUR);
            clones.forEach(TimerTask::cancel);
            purged.purge();
        });
        freesInTheEnd("decorated tasks that were cleared", () -> {
            DecoratingPool pool = decoratingPool();
            fill(pool, HOUR);
            pool.getQueue().clear();
        });
        freesInTheEnd("pools that were never used", () -> {
            var pools =
                    Stream.generate(() -> new ScheduledThreadPoolExecutor(1)).limit(5_000);
            expect(pools.toList().size(), 5_000, "pools");
        });
        if (Runtime.version().feature() >= 21) {
            runOnVirtualThreads(300);
            freesInTheEnd("timeouts on virtual threads", () -> runOnVirtualThreads(10_000));
        }
        // By now the collector has had the notes that were left at first, so any of those show as a fall.
        check(afterOlder - liveBytes() < SLACK_BYTES, "the notes on tasks older than the agent go with them");
    }

    private static void runDecorated() throws InterruptedException {
        DecoratingPool pool = decoratingPool();
        var gate = new Semaphore(0);
        pool.execute(gate::acquireUninterruptibly);
        fill(pool, 0);
        gate.release();
        Checks.await(() -> pool.getCompletedTaskCount() == TASKS + 1, "the decorated tasks run");
    }

    /** All are running at once, so each has a thread of its own. */
    private static void runOnVirtualThreads(int timeouts) throws Exception {
        var threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        var wheel = new HashedWheelTimer(Thread::new, 1, TimeUnit.MILLISECONDS, 64, false, -1, threads);
        var running = new CountDownLatch(timeouts);
        for (int index = 0; index < timeouts; index++) {
            wheel.newTimeout(
                    timeout -> {
                        running.countDown();
                        running.await();
                    },
                    0,
                    HOURS);
        }
        Checks.await(running, "every timeout starts");
        wheel.stop();
        threads.shutdown();
        Checks.awaitTermination(threads);
    }

    private static DecoratingPool decoratingPool() {
        var pool = new DecoratingPool(1, work -> {
            var thread = new Thread(work);
            thread.setDaemon(true);
            return thread;
        });
        pool.decorates = true;
        return pool;
    }

    private static List<Future<?>> fill(DecoratingPool pool, long delayMillis) {
        return Stream.<Future<?>>generate(() -> pool.schedule(() -> {}, delayMillis, TimeUnit.MILLISECONDS))
                .limit(TASKS)
                .toList();
    }

    private static List<TimerTask> fill(Timer timer, Supplier<TimerTask> maker, long delayMillis) {
        var tasks = new ArrayList<>(Stream.generate(maker).limit(TASKS).toList());
        tasks.forEach(task -> timer.schedule(task, delayMillis));
        return tasks;
    }

    private static void freesAtOnce(String what, Scenario.Call burst) throws Exception {
        long before = liveBytes();
        burst.run();
        long left = liveBytes() - before;
        check(left < SLACK_BYTES, what + " leave nothing behind, not " + left + " bytes");
    }

    private static void freesInTheEnd(String what, Scenario.Call burst) throws Exception {
        long before = liveBytes();
        burst.run();
        Checks.await(() -> liveBytes() - before < SLACK_BYTES, what + " leave nothing behind");
    }

    /** After one collection, which is too few for the notes that only the collector frees. */
    private static long liveBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static final class CloneableTask extends TimerTask implements Cloneable {
        @Override
        public void run() {}
    }
}
