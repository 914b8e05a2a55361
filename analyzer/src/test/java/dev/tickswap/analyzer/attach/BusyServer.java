package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jdk;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * A pool and a Timer with many far tasks and steady traffic, which checks that none is lost, repeated, early or out of
 * order. It takes commands as {@link Target} does, and ends with status 1 at the first fault.
 */
public final class BusyServer {
    static final int FAR = 150_000;
    static final int CANCELLED = 50_000;

    private final ScheduledThreadPoolExecutor pool =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "busy-pool"));
    private final Timer timer = new Timer("busy-timer");
    private final List<Future<?>> futures = new ArrayList<>();
    private final List<TimerTask> timerTasks = new ArrayList<>();
    private final Semaphore ran = new Semaphore(0);
    private final Thread producer = new Thread(this::produce);
    private volatile boolean producing = true;
    private int produced;

    /** Tasks with one delay from one thread, which must therefore run in the order in which they were made. */
    private final class Lane {
        final long delayMillis;
        final AtomicInteger ranInPool = new AtomicInteger();
        int made;
        long lastDateMillis;

        Lane(long delayMillis) {
            this.delayMillis = delayMillis;
        }

        void add() {
            int number = made++;
            long dueNanos = System.nanoTime() + MILLISECONDS.toNanos(delayMillis);
            pool.schedule(
                    () -> {
                        check(System.nanoTime() - dueNanos >= 0, "a pool's task is early");
                        check(ranInPool.getAndIncrement() == number, "a pool's task is lost, repeated or out of order");
                        ran.release();
                    },
                    delayMillis,
                    MILLISECONDS);
            timer.schedule(new Dated(this), delayMillis);
        }
    }

    private final class Dated extends TimerTask {
        private final Lane lane;
        private boolean done;

        Dated(Lane lane) {
            this.lane = lane;
        }

        @Override
        public void run() {
            check(!done, "a Timer's task is repeated");
            check(System.currentTimeMillis() >= scheduledExecutionTime(), "a Timer's task is early");
            check(scheduledExecutionTime() >= lane.lastDateMillis, "a Timer's task is out of order");
            done = true;
            lane.lastDateMillis = scheduledExecutionTime();
            ran.release();
        }
    }

    private static final class Far extends TimerTask {
        @Override
        public void run() {
            check(false, "a far task ran");
        }
    }

    static Fork start(Jdk jdk, String... flags) throws IOException {
        Fork fork = Fork.startJava(
                jdk,
                "--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED",
                "-XX:+EnableDynamicAgentLoading",
                List.of(flags),
                Fork.program(BusyServer.class));
        Target.tell(fork, "start");
        return fork;
    }

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> check(false, failure.toString()));
        var server = new BusyServer();
        var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String command = in.readLine(); command != null && !command.equals("exit"); command = in.readLine()) {
            server.run(command);
            System.out.println("did " + command);
        }
        System.exit(0);
    }

    private void run(String command) throws Exception {
        switch (command) {
            case "start" -> fill();
            case "cancel" -> cancel(0, CANCELLED);
            case "await-agent" -> awaitAgent();
            case "pose-as-first-release" -> agentProperties().setProperty("tickswap.agent", "0.1.0");
            case "verify" -> verify();
            default -> throw new IllegalArgumentException(command);
        }
    }

    private void fill() {
        for (int index = 0; index < FAR + CANCELLED; index++) {
            long delayMillis = HOURS.toMillis(1) + index * 7919L % 600_000;
            var task = new Far();
            futures.add(pool.schedule(task, delayMillis, MILLISECONDS));
            timer.schedule(task, delayMillis);
            timerTasks.add(task);
        }
        producer.start();
    }

    private void produce() {
        List<Lane> lanes = List.of(new Lane(2), new Lane(400));
        while (producing) {
            lanes.forEach(Lane::add);
            produced += 2 * lanes.size();
            LockSupport.parkNanos(500_000);
        }
    }

    private void cancel(int from, int to) {
        for (int index = from; index < to; index++) {
            check(futures.get(index).cancel(false), "an old future does not cancel");
            check(timerTasks.get(index).cancel(), "an old TimerTask does not cancel");
        }
    }

    /** For use after {@code cancel} and a swap to {@code cancel=remove}. A lost task makes it wait for ever. */
    private void verify() throws InterruptedException {
        producing = false;
        producer.join();
        ran.acquire(produced);
        check(pool.getQueue().size() == FAR, "the pool holds " + pool.getQueue().size());
        holdTimersThread();
        cancel(CANCELLED, CANCELLED + FAR);
        pool.purge();
        check(pool.getQueue().isEmpty(), "the pool holds tasks that nobody added");
        check(timer.purge() == FAR, "the Timer has lost far tasks");
        check(ran.availablePermits() == 0, "more tasks ran than were added");
    }

    /** On its way back from a run, the thread would drop cancelled tasks at the head before {@code purge} counts them. */
    private void holdTimersThread() throws InterruptedException {
        var held = new Semaphore(0);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        held.release();
                        new Semaphore(0).acquireUninterruptibly();
                    }
                },
                0);
        held.acquire();
    }

    /** Returns once a request has started a recording, and nearly always before it is answered. */
    private static void awaitAgent() {
        while (Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("tickswap-sampler"))) {
            LockSupport.parkNanos(MILLISECONDS.toNanos(10));
        }
    }

    private static Properties agentProperties() throws ReflectiveOperationException {
        return (Properties) Class.forName("jdk.internal.vm.VMSupport")
                .getMethod("getAgentProperties")
                .invoke(null);
    }

    private static void check(boolean holds, String fault) {
        if (!holds) {
            System.err.println(fault);
            Runtime.getRuntime().halt(1);
        }
    }
}
