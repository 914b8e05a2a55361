package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Keeps a pool and a Timer busy, and halts if a task is lost, run twice or run early. It runs the commands typed on its stdin,
 * and prints "did COMMAND" after each.
 */
public final class AuditedServer {
    private static final int FAR_TASKS = 500;
    private static final int BATCH = 200;
    private static final AtomicLong AUDITED = new AtomicLong();

    private final ScheduledThreadPoolExecutor pool =
            new ScheduledThreadPoolExecutor(3, task -> new Thread(task, "busy-pool"));
    private final Timer timer = new Timer("busy-timer");
    private final ScheduledThreadPoolExecutor idlePool =
            new ScheduledThreadPoolExecutor(2, task -> new Thread(task, "idle-pool"));
    private final Timer idleTimer = new Timer("idle-timer");
    private final AtomicLong poolBeats = new AtomicLong();
    private final AtomicLong timerBeats = new AtomicLong();

    /** What an application keeps long after it is done with it. */
    private final List<Object> kept = new ArrayList<>();

    private static final class Job extends TimerTask {
        final AtomicInteger runs = new AtomicInteger();
        final CountDownLatch done = new CountDownLatch(1);
        final long dueMillis;

        Job(long delayMillis) {
            dueMillis = System.currentTimeMillis() + delayMillis;
        }

        @Override
        public void run() {
            require(System.currentTimeMillis() >= dueMillis, "a task ran early");
            require(runs.incrementAndGet() == 1, "a task ran twice, or after its cancel");
            done.countDown();
        }
    }

    public static void main(String[] arguments) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            thrown.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        var server = new AuditedServer();
        var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String command = in.readLine(); command != null && !command.equals("exit"); command = in.readLine()) {
            // A second word only makes the answer one that has not been printed before.
            switch (command.split(" ", 2)[0]) {
                case "start" -> server.start();
                case "use" -> server.use();
                case "gone" -> server.awaitAgentGone();
                case "woven" -> System.out.println("woven: " + OtherAgent.withTickswapsEdits());
                default -> throw new IllegalArgumentException(command);
            }
            System.out.println("did " + command);
        }
        server.awaitTraffic();
        require(server.idlePool.shutdownNow().size() == FAR_TASKS, "the idle pool lost a task");
        System.out.println("audited " + AUDITED);
        System.exit(0);
    }

    private void start() throws Exception {
        for (int index = 0; index < FAR_TASKS; index++) {
            idlePool.schedule(new Job(HOURS.toMillis(1)), 1, HOURS);
            Job job = new Job(HOURS.toMillis(1));
            idleTimer.schedule(job, HOURS.toMillis(1));
        }
        pool.setRemoveOnCancelPolicy(true);
        pool.scheduleAtFixedRate(poolBeats::incrementAndGet, 0, 5, MILLISECONDS);
        timer.scheduleAtFixedRate(
                new TimerTask() {
                    @Override
                    public void run() {
                        timerBeats.incrementAndGet();
                    }
                },
                0,
                5);
        for (int seed = 0; seed < 2; seed++) {
            var random = new Random(seed);
            new Thread(() -> traffic(random), "traffic").start();
        }
        awaitTraffic();
    }

    /** Leaves, in objects that stay reachable, all the state that the agent puts into the application's. */
    private void use() throws Exception {
        var ended = new ScheduledThreadPoolExecutor(1);
        var endedTimer = new Timer();
        Job ran = new Job(0);
        endedTimer.schedule(ran, 0);
        ended.submit(() -> {}).get();
        ran.done.await();
        ended.shutdown();
        endedTimer.cancel();
        // A future that is run by hand gives this thread notes of the agent's.
        ((Runnable) idlePool.schedule(() -> {}, 1, HOURS)).run();
        idlePool.getQueue().removeIf(task -> ((Future<?>) task).isDone());
        CompletableFuture.delayedExecutor(1, MILLISECONDS, Runnable::run).execute(() -> {});
        kept.clear();
        kept.addAll(List.of(ended, endedTimer, ran, new Job(0)));
        awaitTraffic();
    }

    private void traffic(Random random) {
        while (true) {
            List<Job> jobs = new ArrayList<>();
            for (int index = 0; index < BATCH; index++) {
                int delayMillis = random.nextInt(20);
                Job job = new Job(delayMillis);
                boolean cancelled;
                if (random.nextBoolean()) {
                    timer.schedule(job, delayMillis);
                    cancelled = random.nextInt(3) == 0 && job.cancel();
                    require(!cancelled || job.runs.getAndIncrement() == 0, "a task ran and was cancelled");
                } else {
                    // A future's cancel also succeeds once its task has begun.
                    Future<?> future = pool.schedule(job, delayMillis, MILLISECONDS);
                    cancelled = random.nextInt(3) == 0 && future.cancel(false);
                }
                if (!cancelled) {
                    jobs.add(job);
                }
            }
            pool.purge();
            timer.purge();
            try {
                for (Job job : jobs) {
                    require(job.done.await(60, SECONDS), "a task was lost");
                }
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            AUDITED.addAndGet(BATCH);
        }
    }

    private void awaitTraffic() throws InterruptedException {
        for (AtomicLong count : List.of(AUDITED, poolBeats, timerBeats)) {
            for (long before = count.get(); count.get() == before; ) {
                Thread.sleep(1);
            }
        }
    }

    /** Waits until no stack has a frame of the agent's and its loader is collected, and prints the memory in use. */
    private void awaitAgentGone() throws InterruptedException {
        long startNanos = System.nanoTime();
        for (String left = whatIsLeft(); !left.isEmpty(); left = whatIsLeft()) {
            require(System.nanoTime() - startNanos < SECONDS.toNanos(60), "still here: " + left);
            Thread.sleep(100);
        }
        awaitTraffic();
        OtherAgent.requireItsEditsRun();
        System.gc();
        long metaspace = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(each -> each.getName().equals("Metaspace"))
                .mapToLong(each -> each.getUsage().getUsed())
                .sum();
        long heap = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(each -> each.getCollectionUsage() != null)
                .mapToLong(each -> each.getCollectionUsage().getUsed())
                .sum();
        System.out.println("memory " + heap + " " + metaspace);
    }

    private static String whatIsLeft() {
        System.gc();
        Stream<String> frames = Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .filter(frame -> "tickswap".equals(frame.getClassLoaderName()))
                .map(Object::toString);
        return Stream.concat(frames, OtherAgent.classesOf("tickswap"))
                .findFirst()
                .orElse("");
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            System.err.println(otherwise);
            Runtime.getRuntime().halt(1);
        }
    }
}
