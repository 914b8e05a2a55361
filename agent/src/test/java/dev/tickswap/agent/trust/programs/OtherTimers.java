package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.Timer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.DelayKt;

/** Timer facilities that no source records, and programs that only look as if they used one. */
public final class OtherTimers {
    private OtherTimers() {}

    /** Uses the recorded timers, and comes close to the others. */
    public static final class Plain {
        private Plain() {}

        public static void main(String[] arguments) throws Exception {
            Checks.failFast();
            new Timer("plain-timer", true).schedule(new Action(() -> {}), 3_600_000);
            Executors.newScheduledThreadPool(1, task -> daemon("plain-pool", task))
                    .schedule(() -> {}, 1, MILLISECONDS)
                    .get();
            new CompletableFuture<>().completeOnTimeout("late", 1, MILLISECONDS).get();
            Checks.check(new DelayQueue<>().isEmpty(), "nobody waits on this one");
            waitOn(new LinkedBlockingQueue<>());
            BuildersKt.runBlocking(EmptyCoroutineContext.INSTANCE, (scope, continuation) -> "no delay");
            inVirtualThread(() -> {});
            System.exit(0);
        }
    }

    /** Has no timer but JFR's own, which a recording with a duration starts. */
    public static final class OnlyJfr {
        private OnlyJfr() {}

        public static void main(String[] arguments) {
            var recording = new Recording();
            recording.setDuration(Duration.ofHours(1));
            recording.start();
        }
    }

    public static final class Unrecorded {
        private Unrecorded() {}

        public static void main(String[] arguments) throws Exception {
            Checks.failFast();
            waitOn(new DelayQueue<>());
            BuildersKt.runBlocking(
                    EmptyCoroutineContext.INSTANCE, (scope, continuation) -> DelayKt.delay(1, continuation));
            inVirtualThread(() -> LockSupport.parkNanos(5_000_000));
        }
    }

    public static final class Actors {
        private Actors() {}

        public static void main(String[] arguments) throws Exception {
            var fired = new CountDownLatch(2);
            var akkaSystem = akka.actor.ActorSystem.create();
            akkaSystem.scheduler().scheduleOnce(Duration.ofMillis(1), fired::countDown, akkaSystem.dispatcher());
            var pekkoSystem = org.apache.pekko.actor.ActorSystem.create();
            pekkoSystem.scheduler().scheduleOnce(Duration.ofMillis(1), fired::countDown, pekkoSystem.dispatcher());
            await(fired, "both fire");
            System.exit(0);
        }
    }

    private static void waitOn(BlockingQueue<?> queue) {
        Thread consumer = daemon("consumer", () -> consume(queue));
        consumer.start();
        await(() -> LockSupport.getBlocker(consumer) != null, "the consumer waits");
    }

    private static void consume(BlockingQueue<?> queue) {
        try {
            queue.take();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static Thread daemon(String name, Runnable task) {
        var thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    private static void inVirtualThread(Runnable task) throws Exception {
        if (Runtime.version().feature() >= 21) {
            ((Thread) Thread.class
                            .getMethod("startVirtualThread", Runnable.class)
                            .invoke(null, task))
                    .join();
        }
    }
}
