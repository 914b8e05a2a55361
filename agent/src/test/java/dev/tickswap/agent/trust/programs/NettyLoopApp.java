package dev.tickswap.agent.trust.programs;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.netty.util.concurrent.EventExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Uses an event loop in every way that counts, through the part of the API that all versions have. */
final class NettyLoopApp implements TimerLibraries.App {
    private final Tally tally = new Tally();
    private final String name;
    private final EventExecutor loop;
    private final Future<?> early;

    NettyLoopApp(String name) throws Exception {
        this.name = name;
        loop = new DefaultEventExecutorGroup(1, (ThreadFactory) task -> new Thread(task, name + "-1")).next();
        early = tally.add(loop.schedule(new Tick(), 1, HOURS));
        loop.submit(() -> {}).get();
    }

    class Tick implements Runnable {
        @Override
        public void run() {
            tally.fired.incrementAndGet();
        }
    }

    final class Late extends Tick {}

    final class Slow implements Runnable {
        @Override
        public void run() {
            tally.dawdle();
        }
    }

    final class Broken implements Runnable {
        @Override
        public void run() {
            tally.fail();
        }
    }

    @Override
    public void run() throws Exception {
        tally.cancel(early.cancel(false));
        orderAndValues();
        holdUp();
        periodicTasks();
        cancelsRaceWithFires();

        Future<?> leftOver = tally.add(loop.schedule(new Tick(), 1, HOURS));
        loop.submit(() -> {}).get();
        loop.shutdownGracefully(0, 1, HOURS).await();
        tally.cancel(leftOver.isCancelled());
        Tally.result("a shutdown cancels", leftOver.isCancelled());
        try {
            loop.schedule(new Tick(), 1, HOURS);
        } catch (RejectedExecutionException e) {
            tally.rejected.incrementAndGet();
            Tally.result("after the end", e);
        }
        tally.print(name);
    }

    private void orderAndValues() throws Exception {
        List<Integer> order = new CopyOnWriteArrayList<>();
        loop.submit(() -> {
                    for (int i = 0; i < 5; i++) {
                        int number = i;
                        Runnable note = () -> order.add(number);
                        tally.add(loop.schedule(note, 5L * i, MILLISECONDS));
                    }
                })
                .get();
        Tally.until(() -> order.size() == 5);
        tally.fired.addAndGet(5);
        Tally.result("order", order);
        Tally.result(
                "value", tally.add(loop.schedule(() -> 42, 1, MILLISECONDS)).get());
        tally.fired.incrementAndGet();
        Tally.result(
                "failure",
                tally.add(loop.schedule(new Broken(), 1, MILLISECONDS)).await().cause());
    }

    private void holdUp() throws Exception {
        Future<?> late = loop.submit(() -> {
                    tally.add(loop.schedule(new Slow(), 1, MILLISECONDS));
                    return tally.add(loop.schedule(new Late(), 1, MILLISECONDS));
                })
                .get();
        late.get();
        Tally.result("a cancel after the run", late.cancel(false));
    }

    private void periodicTasks() throws Exception {
        AtomicInteger beats = new AtomicInteger();
        Future<?> beat = tally.add(loop.scheduleAtFixedRate(beats::incrementAndGet, 0, 2, MILLISECONDS));
        Tally.until(() -> beats.get() >= 5);
        tally.cancel(loop.submit(() -> beat.cancel(false)).get());
        tally.fired.addAndGet(beats.get());
        Tally.result(
                "periodic failure",
                tally.add(loop.scheduleWithFixedDelay(new Broken(), 0, 2, MILLISECONDS))
                        .await()
                        .cause());
    }

    private void cancelsRaceWithFires() throws Exception {
        List<Future<?>> far = new ArrayList<>();
        for (int i = 0; i < TimerLibraries.DEPTH; i++) {
            far.add(tally.add(loop.schedule(new Tick(), 1, HOURS)));
        }
        loop.submit(() -> {}).get();
        far.forEach(timer -> tally.cancel(timer.cancel(false)));
        List<Future<?>> near = new ArrayList<>();
        for (int i = 0; i < TimerLibraries.RACES; i++) {
            near.add(tally.add(loop.schedule(new Tick(), i % 200, MICROSECONDS)));
            if (i % 2 == 1) {
                tally.cancel(near.get(i - 1).cancel(false));
            }
        }
        Tally.until(() -> near.stream().allMatch(Future::isDone));
    }
}
