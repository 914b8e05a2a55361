package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.StressOptions;
import org.jetbrains.lincheck.datastructures.Validate;

/**
 * Lincheck runs seeded mixes of each class's operations on three threads, and checks that the results are those of some
 * order of them. A lost wake-up shows as an operation that never returns. Takes how many mixes to try for each class.
 */
public final class Races {
    static final List<String> ENGINES = List.of(
            "engine=wheel,tick=20us,slots=4/4/65536/65536",
            "engine=jdk",
            "engine=heap,cancel=remove",
            "engine=wheel,wake=tick,tick=100us");

    private Races() {}

    public static void main(String[] args) throws InterruptedException {
        Checks.failFast();
        Swaps.setDefault(ENGINES.get(0));
        HandOvers.theLastCancelEndsAPoolThatIsShutDown();
        HandOvers.aSubclassSeesEveryRemoval();
        for (Class<?> subject :
                List.of(Queue.class, WakeUps.class, Shutdown.class, TimerThread.class, Refits.class, HandOvers.class)) {
            new StressOptions()
                    .threads(3)
                    .actorsPerThread(2)
                    .actorsBefore(1)
                    .actorsAfter(1)
                    .iterations(Integer.parseInt(args[0]))
                    .invocationsPerIteration(Integer.parseInt(args[1]))
                    .minimizeFailedScenario(false)
                    .check(subject);
            System.out.println(subject.getSimpleName() + " passed");
        }
        System.exit(0);
    }

    /** Lincheck also makes instances that it never validates, so the threads end by themselves. */
    static ScheduledThreadPoolExecutor newPool(int threads) {
        var pool = new ScheduledThreadPoolExecutor(threads);
        pool.setKeepAliveTime(1, SECONDS);
        pool.allowCoreThreadTimeOut(true);
        pool.setRemoveOnCancelPolicy(true);
        check(Swaps.isOnEngine(pool), "the swap took");
        return pool;
    }

    private static void contend(ScheduledThreadPoolExecutor pool, boolean contended) {
        if (contended) {
            Intakes.open(pool);
        }
    }

    /** The queue is linearizable, also while it migrates. */
    @Param(name = "task", gen = IntGen.class, conf = "0:3")
    @Param(name = "engine", gen = IntGen.class, conf = "0:3")
    public static final class Queue {
        private final ScheduledThreadPoolExecutor pool = newPool(1);
        private final List<Future<?>> tasks = IntStream.range(1, 5)
                .<Future<?>>mapToObj(hours -> pool.schedule(() -> {}, hours, HOURS))
                .toList();

        @Operation
        public void schedule(boolean contended) {
            contend(pool, contended);
            pool.schedule(() -> {}, 9, HOURS);
        }

        @Operation
        public boolean remove(@Param(name = "task") int task) {
            return pool.remove((Runnable) tasks.get(task));
        }

        @Operation
        public int first() {
            Object first = pool.getQueue().peek();
            return first == null
                    ? -2
                    : IntStream.range(0, 4)
                            .filter(index -> tasks.get(index) == first)
                            .findAny()
                            .orElse(-1);
        }

        @Operation
        public int size() {
            return pool.getQueue().size();
        }

        @Operation
        public void swap(@Param(name = "engine") int engine) {
            Swaps.swap(pool, ENGINES.get(engine));
        }

        @Validate
        public void end() {
            pool.shutdownNow();
        }
    }

    /** A due task wakes a worker, and a cancel that races with the start has one outcome. */
    @Param(name = "delay", gen = IntGen.class, conf = "0:150")
    @Param(name = "engine", gen = IntGen.class, conf = "0:3")
    public static final class WakeUps {
        private final ScheduledThreadPoolExecutor pool = newPool(2);
        private final Map<Future<?>, AtomicInteger> raced = new ConcurrentHashMap<>();

        @Operation
        public void scheduleFar() {
            pool.schedule(() -> {}, 1, HOURS);
        }

        @Operation
        public int scheduleAndWait(@Param(name = "delay") int micros, boolean contended) throws Exception {
            contend(pool, contended);
            return pool.schedule(() -> micros, micros, MICROSECONDS).get();
        }

        @Operation
        public void scheduleAndCancel(boolean contended) {
            contend(pool, contended);
            var runs = new AtomicInteger();
            Future<?> future = pool.schedule(runs::incrementAndGet, 0, MICROSECONDS);
            future.cancel(false);
            raced.put(future, runs);
        }

        @Operation
        public void swap(@Param(name = "engine") int engine) {
            Swaps.swap(pool, ENGINES.get(engine));
        }

        @Validate
        public void end() throws InterruptedException {
            pool.shutdownNow();
            Checks.awaitTermination(pool);
            raced.forEach((future, runs) -> check(
                    runs.get() == 1 || (runs.get() == 0 && future.isCancelled()), "a task runs once or is cancelled"));
        }
    }

    /** A task that is not rejected is run or cancelled, and the pool ends. */
    @Param(name = "delay", gen = IntGen.class, conf = "0:150")
    @Param(name = "engine", gen = IntGen.class, conf = "0:3")
    public static final class Shutdown {
        private final ScheduledThreadPoolExecutor pool = newPool(2);
        private final Map<Future<?>, Boolean> accepted = new ConcurrentHashMap<>();

        @Operation
        public void schedule(@Param(name = "delay") int micros, boolean contended) {
            contend(pool, contended);
            try {
                accepted.put(pool.schedule(() -> {}, micros, MICROSECONDS), true);
            } catch (RejectedExecutionException e) {
                check(pool.isShutdown(), "only a pool that is shut down rejects");
            }
        }

        /** The pool cannot end until this task has gone. */
        @Operation
        public void scheduleFarAndCancel(boolean contended) {
            try {
                Future<?> far = pool.schedule(() -> {}, 1, HOURS);
                contend(pool, contended);
                far.cancel(false);
            } catch (RejectedExecutionException e) {
                check(pool.isShutdown(), "only a pool that is shut down rejects");
            }
        }

        @Operation
        public void shutdown() {
            pool.shutdown();
        }

        @Operation
        public void swap(@Param(name = "engine") int engine) {
            Swaps.swap(pool, ENGINES.get(engine));
        }

        @Validate
        public void end() throws InterruptedException {
            pool.shutdown();
            Checks.awaitTermination(pool);
            expect(accepted.keySet().stream().filter(future -> !future.isDone()).count(), 0L, "unfinished tasks");
        }
    }

    /** Swaps end, and no task is lost, while {@code tick=auto} refits the wheel of a pool that has no worker. */
    @Param(name = "policy", gen = IntGen.class, conf = "0:2")
    public static final class Refits {
        private static final String AUTO = "engine=wheel,tick=auto";
        /** Two of these make a window of adds. */
        private static final int BURST = 300;

        private final ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1, work -> null);
        private final AtomicInteger scheduled = new AtomicInteger();

        public Refits() {
            Swaps.swap(pool, AUTO);
        }

        @Operation
        public void burst() {
            for (int index = 0; index < BURST; index++) {
                pool.schedule(() -> {}, 1, HOURS);
            }
            scheduled.addAndGet(BURST);
        }

        @Operation
        public void swap(@Param(name = "policy") int policy) {
            Swaps.swap(pool, List.of(AUTO, AUTO + ",wake=tick", "engine=heap").get(policy));
        }

        @Validate
        public void end() {
            expect(pool.shutdownNow().size(), scheduled.get(), "pending tasks");
        }
    }

    /** The same as {@link WakeUps} for a {@code Timer}. */
    @Param(name = "delay", gen = IntGen.class, conf = "0:1")
    @Param(name = "engine", gen = IntGen.class, conf = "0:3")
    public static final class TimerThread {
        private final Timer timer = new Timer(true);
        private final Map<AtomicInteger, Boolean> cancelled = new ConcurrentHashMap<>();

        @Operation
        public void scheduleFar() {
            timer.schedule(new Action(() -> {}), HOURS.toMillis(1));
        }

        @Operation
        public void scheduleAndWait(@Param(name = "delay") int millis) throws InterruptedException {
            var ran = new CountDownLatch(1);
            timer.schedule(new Action(ran::countDown), millis);
            ran.await();
        }

        @Operation
        public void scheduleAndCancel() {
            var runs = new AtomicInteger();
            var task = new Action(runs::incrementAndGet);
            timer.schedule(task, 0);
            cancelled.put(runs, task.cancel());
            timer.purge();
        }

        @Operation
        public void swap(@Param(name = "engine") int engine) {
            Swaps.swap(timer, ENGINES.get(engine));
        }

        @Validate
        public void end() throws InterruptedException {
            scheduleAndWait(0);
            timer.cancel();
            cancelled.forEach(
                    (runs, won) -> expect(runs.get(), won ? 0 : 1, "runs of a task whose cancel won: " + won));
        }
    }
}
