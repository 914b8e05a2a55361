package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;

import java.time.Duration;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import reactor.blockhound.BlockHound;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Schedules from and onto threads on which BlockHound forbids blocking. */
public final class NonBlocking {
    private static final List<Throwable> BLOCKS = new CopyOnWriteArrayList<>();

    private NonBlocking() {}

    public static void main(String[] arguments) throws Exception {
        Checks.failFast();
        // Noted and not thrown, since the agent drops what a failed event throws.
        BlockHound.install(
                builder -> builder.blockingMethodCallback(method -> BLOCKS.add(new Error(method.toString()))));
        Scheduler hounded = Schedulers.newSingle("hounded");
        Mono.fromRunnable(() -> LockSupport.parkNanos(1)).subscribeOn(hounded).block();
        check(!BLOCKS.isEmpty(), "BlockHound is watching");
        BLOCKS.clear();

        Mono.fromRunnable(NonBlocking::useSchedulers).subscribeOn(hounded).block();
        Long done = Flux.range(0, 5_000)
                .flatMap(number -> Mono.delay(Duration.ofMillis(number % 20), hounded), 5_000)
                .timeout(Duration.ofHours(1), hounded)
                .subscribeOn(hounded)
                .count()
                .block();

        expect(done, 5_000L, "delays that ended");
        if (!BLOCKS.isEmpty()) {
            throw new AssertionError("BlockHound objected", BLOCKS.get(0));
        }
        hounded.dispose();
    }

    private static void useSchedulers() {
        var timer = new Timer("made-there");
        TimerTask task = new Action(() -> {});
        timer.schedule(task, HOURS.toMillis(1));
        task.cancel();
        timer.cancel();
    }
}
