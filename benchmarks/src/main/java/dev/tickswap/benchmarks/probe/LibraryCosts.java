package dev.tickswap.benchmarks.probe;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.util.HashedWheelTimer;
import io.netty.util.concurrent.DefaultEventExecutor;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Arrays;
import java.util.Date;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.kafka.server.util.timer.SystemTimer;
import org.apache.kafka.server.util.timer.TimerTask;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.SchedulerException;
import org.quartz.TriggerBuilder;
import org.quartz.core.JobRunShell;
import org.quartz.core.QuartzScheduler;
import org.quartz.core.QuartzSchedulerResources;
import org.quartz.impl.DefaultThreadExecutor;
import org.quartz.impl.StdScheduler;
import org.quartz.simpl.RAMJobStore;
import org.quartz.simpl.SimpleClassLoadHelper;
import org.quartz.spi.OperableTrigger;
import org.quartz.spi.TriggerFiredBundle;

/**
 * Prints the nanoseconds that one library spends on an operation: first where each timer is added and cancelled, then where
 * each is added and fires. It is the CPU time of all the program's threads, as a library's work is spread over two, in
 * the lowest quartile of many short batches.
 */
@SuppressWarnings({"FutureReturnValueIgnored", "JavaUtilDate"})
public final class LibraryCosts {
    private static final int TIMERS = 5_000;
    private static final long NANOS_PER_CASE = MILLISECONDS.toNanos(2_200);
    private static final int LAST_BATCHES = 40;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** Each method takes {@link #TIMERS} timers through their whole life. */
    private interface Subject {
        void addAndCancel() throws Exception;

        void addAndFire() throws Exception;
    }

    private interface Batch {
        void run() throws Exception;
    }

    private LibraryCosts() {}

    public static void main(String[] args) throws Exception {
        Subject subject = switch (args[0]) {
            case "netty-loop" -> new Loop();
            case "netty-wheel" -> new Wheel();
            case "kafka" -> new Kafka();
            case "quartz" -> new Quartz();
            case "fork-join" -> new ForkJoin();
            case "http-client" -> new HttpTimeouts();
            default -> throw new IllegalArgumentException(args[0]);
        };
        Numbers.finish(nanosPerOperation(subject::addAndCancel), nanosPerOperation(subject::addAndFire));
    }

    private static double nanosPerOperation(Batch batch) throws Exception {
        double[] costs = new double[LAST_BATCHES];
        long start = System.nanoTime();
        for (int i = 0; i < costs.length || System.nanoTime() - start < NANOS_PER_CASE; i++) {
            long before = cpuNanos();
            batch.run();
            costs[i % costs.length] = (cpuNanos() - before) / (2.0 * TIMERS);
        }
        return Numbers.percentile(costs, 0, costs.length, 25);
    }

    private static long cpuNanos() {
        return Arrays.stream(THREADS.getAllThreadIds())
                .map(id -> Math.max(0, THREADS.getThreadCpuTime(id)))
                .sum();
    }

    /** Used from its own thread, as a channel's handlers do. */
    private static final class Loop implements Subject {
        private final DefaultEventExecutor loop = new DefaultEventExecutor();

        @Override
        public void addAndCancel() throws Exception {
            loop.submit(() -> {
                        for (int i = 0; i < TIMERS; i++) {
                            loop.schedule(() -> {}, 1, HOURS).cancel(false);
                        }
                    })
                    .get();
        }

        @Override
        public void addAndFire() throws Exception {
            CountDownLatch fired = new CountDownLatch(TIMERS);
            Runnable task = fired::countDown;
            loop.execute(() -> {
                for (int i = 0; i < TIMERS; i++) {
                    loop.schedule(task, 0, HOURS);
                }
            });
            fired.await();
        }
    }

    /** Needs JDK 25. */
    private static final class ForkJoin implements Subject {
        private final ScheduledExecutorService pool = (ScheduledExecutorService) new ForkJoinPool(1);

        @Override
        public void addAndCancel() throws Exception {
            for (int i = 0; i < TIMERS; i++) {
                pool.schedule(() -> {}, 1, HOURS).cancel(false);
            }
            pool.schedule(() -> {}, 0, HOURS).get();
        }

        @Override
        public void addAndFire() throws Exception {
            CountDownLatch fired = new CountDownLatch(TIMERS);
            Runnable task = fired::countDown;
            for (int i = 0; i < TIMERS; i++) {
                pool.schedule(task, 0, HOURS);
            }
            fired.await();
        }
    }

    /** Calls the client's own timer methods, as a request would hide their cost. A timer cannot fire without one. */
    private static final class HttpTimeouts implements Subject {
        private final HttpClient client = HttpClient.newHttpClient();

        @Override
        public void addAndCancel() throws Exception {
            Field field = client.getClass().getDeclaredField("impl");
            field.setAccessible(true);
            Object inner = field.get(client);
            Class<?> timeout = Class.forName("jdk.internal.net.http.TimeoutEvent");
            Method add = inner.getClass().getDeclaredMethod("registerTimer", timeout);
            Method cancel = inner.getClass().getDeclaredMethod("cancelTimer", timeout);
            Class<?> connection = Class.forName("jdk.internal.net.http.PlainHttpConnection");
            Constructor<?> create =
                    Class.forName(connection.getName() + "$ConnectTimerEvent").getDeclaredConstructors()[0];
            Field unsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            unsafe.setAccessible(true);
            Object outer =
                    unsafe.getType().getMethod("allocateInstance", Class.class).invoke(unsafe.get(null), connection);
            AccessibleObject.setAccessible(new AccessibleObject[] {add, cancel, create}, true);
            // Keeps out the selector thread, which each add wakes, and whose cost would drown the rest.
            synchronized (inner) {
                for (int i = 0; i < TIMERS; i++) {
                    Object event = create.newInstance(outer, Duration.ofHours(1), null, null);
                    add.invoke(inner, event);
                    cancel.invoke(inner, event);
                }
            }
        }

        @Override
        public void addAndFire() {}
    }

    private static final class Wheel implements Subject {
        private final HashedWheelTimer wheel = new HashedWheelTimer(2, MILLISECONDS);

        @Override
        public void addAndCancel() throws Exception {
            for (int i = 0; i < TIMERS; i++) {
                wheel.newTimeout(timeout -> {}, 1, HOURS).cancel();
            }
            CountDownLatch tidied = new CountDownLatch(1);
            wheel.newTimeout(timeout -> tidied.countDown(), 0, HOURS);
            tidied.await();
        }

        @Override
        public void addAndFire() throws Exception {
            CountDownLatch fired = new CountDownLatch(TIMERS);
            io.netty.util.TimerTask task = timeout -> fired.countDown();
            for (int i = 0; i < TIMERS; i++) {
                wheel.newTimeout(task, 0, HOURS);
            }
            fired.await();
        }
    }

    private static final class Kafka implements Subject {
        private final SystemTimer timer = new SystemTimer("benchmark");

        @Override
        public void addAndCancel() {
            for (int i = 0; i < TIMERS; i++) {
                TimerTask task = task(HOURS.toMillis(1), () -> {});
                timer.add(task);
                task.cancel();
            }
        }

        /** The executor is held while the timers expire, so that the cost of waking it does not drown the rest. */
        @Override
        public void addAndFire() throws Exception {
            CompletableFuture<Boolean> expired = new CompletableFuture<>();
            timer.add(task(-HOURS.toMillis(1), expired::join));
            CountDownLatch fired = new CountDownLatch(TIMERS);
            Runnable work = fired::countDown;
            for (int i = 0; i < TIMERS; i++) {
                timer.add(task(2, work));
            }
            while (timer.size() > 0) {
                timer.advanceClock(200);
            }
            expired.complete(true);
            fired.await();
        }

        private static TimerTask task(long delayMillis, Runnable work) {
            return new TimerTask(delayMillis) {
                @Override
                public void run() {
                    work.run();
                }
            };
        }
    }

    /** Does on one thread what the scheduler's threads would, with as little of Quartz's own work as can be. */
    private static final class Quartz implements Subject {
        private final RAMJobStore store = new RAMJobStore();
        private final JobDetail job =
                JobBuilder.newJob(Idle.class).storeDurably().build();
        private final OperableTrigger trigger =
                (OperableTrigger) TriggerBuilder.newTrigger().forJob(job).build();
        private final JobRunShell shell;

        Quartz() throws SchedulerException {
            QuartzSchedulerResources resources = new QuartzSchedulerResources();
            resources.setName("benchmark");
            resources.setJobStore(store);
            resources.setThreadExecutor(new DefaultThreadExecutor());
            QuartzScheduler scheduler = new QuartzScheduler(resources, 0, -1);
            store.initialize(new SimpleClassLoadHelper(), scheduler.getSchedulerSignaler());
            store.storeJob(job, false);
            Date now = trigger.computeFirstFireTime(null);
            trigger.setFireInstanceId("once");
            shell = new JobRunShell(
                    new StdScheduler(scheduler),
                    new TriggerFiredBundle(job, trigger, null, false, now, now, null, null));
            shell.initialize(scheduler);
        }

        @Override
        public void addAndCancel() throws SchedulerException {
            trigger.computeFirstFireTime(null);
            for (int i = 0; i < TIMERS; i++) {
                store.storeTrigger(trigger, false);
                store.removeTrigger(trigger.getKey());
            }
        }

        /** A trigger with no next time is deleted at the end of its run. */
        @Override
        public void addAndFire() throws SchedulerException {
            trigger.setNextFireTime(null);
            for (int i = 0; i < TIMERS; i++) {
                store.storeTrigger(trigger, false);
                shell.run();
            }
        }
    }

    /** Public, as Quartz makes it by reflection. */
    public static final class Idle implements Job {
        @Override
        public void execute(JobExecutionContext context) {}
    }
}
