package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Intervals, timeouts, and the bounded scheduler's limit, which reads the size of the queue. */
final class ReactorApp {
    private ReactorApp() {}

    static void run() throws InterruptedException {
        Scheduler single = Schedulers.newSingle("reactor-single");
        Flux<Long> ticks = Flux.interval(Duration.ofMillis(5), single).onBackpressureBuffer();
        expect(ticks.take(3).collectList().block(), List.of(0L, 1L, 2L), "an interval's ticks");
        Mono<Long> slow = Mono.delay(Duration.ofHours(1), single);
        expect(slow.timeout(Duration.ofMillis(10), Mono.just(-1L), single).block(), -1L, "what a timeout gives");
        var direct = new Direct(new CountDownLatch(1));
        single.schedule(direct, 5, MILLISECONDS);
        await(direct.ran(), "a task of the application runs");
        single.disposeGracefully().block();
        admitsOnlyUpToItsCap();
    }

    private static void admitsOnlyUpToItsCap() {
        Scheduler elastic = Schedulers.newBoundedElastic(1, 3, "reactor-elastic");
        int admitted = 0;
        try {
            for (; admitted < 10; admitted++) {
                elastic.schedule(() -> {}, 1, HOURS);
            }
        } catch (RejectedExecutionException e) {
            // The worker thread names the pool when it first looks for a task.
            await(() -> Checks.isWaiting("reactor-elastic-"), "the elastic worker waits");
        }
        expect(admitted, 3, "tasks admitted");
        elastic.dispose();
    }

    private record Direct(CountDownLatch ran) implements Runnable {
        @Override
        public void run() {
            ran.countDown();
        }
    }
}
