package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.jfr.consumer.EventStream;
import reactor.core.scheduler.Schedulers;

/** Periodic tasks that throw into wrappers of the application's and of Reactor's, until the agent has seen each do so. */
public final class CatchingWrappers {
    private static final AtomicInteger THROWN = new AtomicInteger();
    private static final AtomicInteger LOGGED = new AtomicInteger();

    private CatchingWrappers() {}

    public static void main(String[] arguments) throws Exception {
        Checks.failFast();
        var pool = Executors.newScheduledThreadPool(1, task -> {
            var thread = new Thread(task);
            // Reactor's way of logging.
            thread.setUncaughtExceptionHandler((self, thrown) -> LOGGED.incrementAndGet());
            return thread;
        });
        var reactor = Schedulers.fromExecutorService(pool);
        Set<Long> failed = ConcurrentHashMap.newKeySet();
        // A second recording would start a new chunk, and there JDK 17's JFR can lose a task's name.
        try (var stream = EventStream.openRepository()) {
            stream.onEvent("tickswap.TaskFailed", event -> failed.add(event.getLong("timerId")));
            stream.startAsync();
            pool.scheduleWithFixedDelay(new Safe(CatchingWrappers::inClass), 0, 20, MILLISECONDS);
            pool.scheduleWithFixedDelay(safely(CatchingWrappers::inLambda), 0, 20, MILLISECONDS);
            pool.scheduleWithFixedDelay(new Retrying(), 0, 20, MILLISECONDS);
            pool.scheduleWithFixedDelay(new Safe(() -> {}), 0, 20, MILLISECONDS);
            reactor.schedulePeriodically(new InReactor(), 0, 20, MILLISECONDS);
            await(() -> failed.size() >= 3, "all three are seen");
        }
        pool.shutdown();
        Checks.awaitTermination(pool);
        // The same wrapper outside a timer.
        new Safe(CatchingWrappers::outsideATimer).run();
        expect(LOGGED.get(), THROWN.get(), "throwables that reached their wrappers");
    }

    private static Runnable safely(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                LOGGED.incrementAndGet();
            }
        };
    }

    private static void inClass() {
        THROWN.incrementAndGet();
        throw new IllegalStateException();
    }

    private static void inLambda() {
        THROWN.incrementAndGet();
        throw new IllegalArgumentException();
    }

    private static void outsideATimer() {
        THROWN.incrementAndGet();
        throw new ArithmeticException();
    }

    private record Safe(Runnable task) implements Runnable {
        @Override
        public void run() {
            try {
                task.run();
            } catch (Throwable e) {
                LOGGED.incrementAndGet();
            }
        }
    }

    private static final class InReactor implements Runnable {
        @Override
        public void run() {
            THROWN.incrementAndGet();
            throw new UnsupportedOperationException();
        }
    }

    /** Deals with an exception of its own, and wraps nothing. */
    private static final class Retrying implements Runnable {
        private final Runnable onSuccess = Thread::onSpinWait;

        @Override
        public void run() {
            try {
                outsideATimer();
            } catch (ArithmeticException e) {
                LOGGED.incrementAndGet();
            }
            onSuccess.run();
        }
    }
}
