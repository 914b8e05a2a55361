package dev.tickswap.agent.trust.programs;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.hazelcast.scheduledexecutor.impl.ScheduledRunnableAdapter;
import com.hazelcast.spi.impl.executionservice.impl.DelegateAndSkipOnConcurrentExecutionDecorator;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.smallrye.mutiny.Multi;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.pekko.dispatch.TaskInvocation;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import scala.runtime.BoxedUnit;

/** Timers inside frameworks and wrappers: some that stop or fail, and sound ones that resemble those. */
public final class FrameworkApp {
    private static final Duration TICK = Duration.ofMillis(20);
    private static final Semaphore GATE = new Semaphore(0);

    private FrameworkApp() {}

    public static void main(String[] arguments) throws Exception {
        Checks.failFast();
        try (var seen = new Seen()) {
            vertx();
            reactor();
            var unused = Observable.interval(20, MILLISECONDS).subscribe(FrameworkApp::rxThrows, FrameworkApp::onError);
            Flowable.interval(20, MILLISECONDS)
                    .doOnNext(FrameworkApp::rxRetries)
                    .retry()
                    .subscribe();
            Multi.createFrom().ticks().every(TICK).subscribe().with(FrameworkApp::inMutiny, FrameworkApp::onError);
            wrappers();

            seen.await("TaskFailed", 4);
            seen.await("TimerStopped", 3);
            GATE.release(Integer.MAX_VALUE);
            seen.await("TimerStopped", 1, event -> event.getBoolean("over"));
        }
        System.exit(0);
    }

    private static void vertx() {
        System.setProperty("vertx.disableDnsResolver", "true");
        Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1)).exceptionHandler(FrameworkApp::onError);
        vertx.setPeriodic(20, FrameworkApp::heartbeat);
        vertx.setPeriodic(20, FrameworkApp::flush);
    }

    private static void reactor() {
        Flux.interval(TICK).concatMap(FrameworkApp::overflows, 1).subscribe(null, FrameworkApp::onError);
        Flux.interval(TICK).flatMap(FrameworkApp::failsElsewhere).subscribe(null, FrameworkApp::onError);
        Flux.interval(TICK)
                .onBackpressureDrop()
                .concatMap(FrameworkApp::drops, 1)
                .subscribe();
        Flux.interval(TICK).doOnNext(FrameworkApp::retries).retry().subscribe();
        Flux.interval(TICK)
                .filter(tick -> true)
                .doOnError(FrameworkApp::onError)
                .take(2)
                .subscribe(FrameworkApp::ends);
        Flux.interval(TICK).subscribe();
    }

    private static void wrappers() {
        var pool = Executors.newScheduledThreadPool(1);
        // A wrapper from a library that the agent does not list.
        pool.schedule(new TaskInvocation(null, FrameworkApp::inPekko, () -> BoxedUnit.UNIT), 1, MILLISECONDS);
        var others = Executors.newCachedThreadPool();
        for (Runnable task : new Runnable[] {FrameworkApp::hangs, FrameworkApp::recovers, FrameworkApp::isQuick}) {
            var skipping =
                    new DelegateAndSkipOnConcurrentExecutionDecorator(new ScheduledRunnableAdapter<>(task), others);
            pool.scheduleAtFixedRate(skipping, 0, 20, MILLISECONDS);
        }
        pool.scheduleAtFixedRate(
                new OneAtATime(FrameworkApp::staysLocked, new AtomicBoolean(true)), 0, 20, MILLISECONDS);
        pool.scheduleAtFixedRate(new IfDirty(FrameworkApp::hasNoWork, new AtomicBoolean()), 0, 20, MILLISECONDS);
    }

    private record OneAtATime(Runnable task, AtomicBoolean running) implements Runnable {
        @Override
        public void run() {
            if (running.compareAndSet(false, true)) {
                task.run();
                running.set(false);
            }
        }
    }

    private record IfDirty(Runnable task, AtomicBoolean dirty) implements Runnable {
        @Override
        public void run() {
            if (dirty.compareAndSet(true, false)) {
                task.run();
            }
        }
    }

    private static void heartbeat(long id) {}

    private static void flush(long id) {
        throw new IllegalStateException();
    }

    private static Mono<Long> overflows(long tick) {
        return Mono.never();
    }

    private static Mono<Long> drops(long tick) {
        return Mono.never();
    }

    private static Mono<Long> failsElsewhere(long tick) {
        return Mono.<Long>error(new ArithmeticException()).publishOn(Schedulers.single());
    }

    private static void retries(long tick) {
        throw new IllegalStateException();
    }

    private static void ends(long tick) {}

    private static void rxThrows(long tick) {
        throw new IllegalArgumentException();
    }

    private static void rxRetries(long tick) {
        throw new IllegalStateException();
    }

    private static void inMutiny(long tick) {}

    private static void hangs() {
        new Semaphore(0).acquireUninterruptibly();
    }

    private static void recovers() {
        GATE.acquireUninterruptibly();
    }

    private static void inPekko() {}

    private static void isQuick() {}

    private static void staysLocked() {}

    private static void hasNoWork() {}

    private static void onError(Throwable thrown) {}
}
