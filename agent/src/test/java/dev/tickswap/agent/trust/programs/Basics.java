package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Date;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** On each API, three tasks that run in order and one that is cancelled. */
public final class Basics {
    private Basics() {}

    public static void main(String[] arguments) throws InterruptedException {
        Checks.failFast();
        pool();
        timer();
    }

    static void pool() throws InterruptedException {
        var pool = new ScheduledThreadPoolExecutor(1, work -> new Thread(work, "basic-pool"));
        List<Integer> order = new CopyOnWriteArrayList<>();
        check(pool.schedule(new Step(0, order), 1, HOURS).cancel(false), "a far task can be cancelled");
        for (int number = 1; number <= 3; number++) {
            pool.schedule(new Step(number, order), number * 5L, MILLISECONDS);
        }
        pool.shutdown();
        Checks.awaitTermination(pool);
        expect(order, List.of(1, 2, 3), "the pool's runs");
    }

    static void timer() {
        var timer = new Timer("basic-timer");
        Thread thread = Checks.thread("basic-timer");
        List<Integer> order = new CopyOnWriteArrayList<>();
        var far = new Step(0, order);
        timer.schedule(far, HOURS.toMillis(1));
        check(far.cancel(), "a far task can be cancelled");
        long now = System.currentTimeMillis();
        for (int number = 1; number <= 3; number++) {
            timer.schedule(new Step(number, order), new Date(now + number * 5L));
        }
        await(() -> order.size() == 3, "the timer's tasks run");
        timer.cancel();
        await(() -> !thread.isAlive(), "the timer's thread ends");
        expect(order, List.of(1, 2, 3), "the timer's runs");
    }

    private static final class Step extends TimerTask {
        private final int number;
        private final List<Integer> order;

        Step(int number, List<Integer> order) {
            this.number = number;
            this.order = order;
        }

        @Override
        public void run() {
            order.add(number);
        }
    }
}
