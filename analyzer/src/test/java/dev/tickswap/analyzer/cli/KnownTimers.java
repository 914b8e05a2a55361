package dev.tickswap.analyzer.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A program that knows its own counts and measures its own skew. Each API gets a scheduler that is idle and one whose
 * worker is held up. It prints each one's name and the median skew of its one-shots.
 */
final class KnownTimers {
    static final int ONE_SHOTS = 301;
    static final int CANCELS = 200;
    static final int PERIODIC_RUNS = 7;
    /** Beside the above there are the task that holds the worker, and the periodic one, which cancels itself. */
    static final List<Long> COUNTS = List.of(ONE_SHOTS + CANCELS + 2L, ONE_SHOTS + PERIODIC_RUNS + 1L, CANCELS + 1L);

    private static final long HOUR_MILLIS = 3_600_000;

    private KnownTimers() {}

    public static void main(String[] args) throws Exception {
        var runs = new ArrayList<Supplier<String>>();
        for (long holdMillis : new long[] {0, 400}) {
            String suffix = holdMillis == 0 ? "idle" : "held";
            runs.add(onExecutor("executor-" + suffix, holdMillis));
            runs.add(onTimer("timer-" + suffix, holdMillis));
        }
        runs.forEach(run -> System.out.println(run.get()));
    }

    private static Supplier<String> onExecutor(String name, long holdMillis) {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1, task -> new Thread(task, name));
        pool.execute(() -> sleep(holdMillis));
        var skews = new ArrayList<CompletableFuture<Long>>();
        for (int i = 0; i < ONE_SHOTS; i++) {
            var started = new CompletableFuture<Long>();
            ScheduledFuture<?> future = pool.schedule(() -> started.complete(System.nanoTime()), 100 + i, MILLISECONDS);
            long deadlineNanos = future.getDelay(NANOSECONDS) + System.nanoTime();
            skews.add(started.thenApply(nanos -> nanos - deadlineNanos));
        }
        for (int i = 0; i < CANCELS; i++) {
            ScheduledFuture<?> future = pool.schedule(() -> {}, HOUR_MILLIS, MILLISECONDS);
            future.cancel(false);
            future.cancel(false);
        }
        var self = new CompletableFuture<ScheduledFuture<?>>();
        var done = new CompletableFuture<Boolean>();
        var count = new AtomicInteger();
        Runnable periodic = () -> {
            if (count.incrementAndGet() == PERIODIC_RUNS) {
                done.complete(self.join().cancel(false));
            }
        };
        self.complete(pool.scheduleAtFixedRate(periodic, 500, 5, MILLISECONDS));
        return () -> {
            String result = name + " " + median(skews);
            done.join();
            pool.shutdown();
            return result;
        };
    }

    private static Supplier<String> onTimer(String name, long holdMillis) {
        var timer = new Timer(name);
        timer.schedule(task(self -> sleep(holdMillis)), 0);
        var skews = new ArrayList<CompletableFuture<Long>>();
        for (int i = 0; i < ONE_SHOTS; i++) {
            var skew = new CompletableFuture<Long>();
            skews.add(skew);
            timer.schedule(new OneShot(skew), 100 + i);
        }
        for (int i = 0; i < CANCELS; i++) {
            TimerTask task = task(self -> {});
            timer.schedule(task, HOUR_MILLIS);
            task.cancel();
            task.cancel();
        }
        var done = new CompletableFuture<Boolean>();
        var count = new AtomicInteger();
        TimerTask periodic = task(self -> {
            if (count.incrementAndGet() == PERIODIC_RUNS) {
                done.complete(self.cancel());
            }
        });
        timer.scheduleAtFixedRate(periodic, 500, 5);
        return () -> {
            String result = name + " " + median(skews);
            done.join();
            timer.cancel();
            return result;
        };
    }

    private static TimerTask task(Consumer<TimerTask> body) {
        return new TimerTask() {
            @Override
            public void run() {
                body.accept(this);
            }
        };
    }

    private static final class OneShot extends TimerTask {
        private final CompletableFuture<Long> skewNanos;

        OneShot(CompletableFuture<Long> skewNanos) {
            this.skewNanos = skewNanos;
        }

        @Override
        public void run() {
            Instant now = Instant.now();
            skewNanos.complete(Duration.between(Instant.ofEpochMilli(scheduledExecutionTime()), now)
                    .toNanos());
        }
    }

    private static long median(List<CompletableFuture<Long>> skews) {
        return skews.stream().map(CompletableFuture::join).sorted().toList().get(skews.size() / 2);
    }

    private static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
