package dev.tickswap.agent.trust.programs;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** A program's own count of what one scheduler did, to set beside the recording's. */
final class Tally {
    static final long SLOW_MILLIS = 120;

    final AtomicInteger added = new AtomicInteger();
    final AtomicInteger fired = new AtomicInteger();
    final AtomicInteger cancelled = new AtomicInteger();
    final AtomicInteger failed = new AtomicInteger();
    final AtomicInteger rejected = new AtomicInteger();

    <T> T add(T timer) {
        added.incrementAndGet();
        return timer;
    }

    void cancel(boolean took) {
        cancelled.addAndGet(took ? 1 : 0);
    }

    /** The body of a task that throws. */
    void fail() {
        fired.incrementAndGet();
        failed.incrementAndGet();
        throw new ArithmeticException();
    }

    /** The body of a task that holds its thread. */
    void dawdle() {
        fired.incrementAndGet();
        pause(SLOW_MILLIS);
    }

    void print(String scheduler) {
        System.out.printf("counts %s %s %s %s %s %s%n", scheduler, added, fired, cancelled, failed, rejected);
    }

    /** Prints an outcome that must be the same with and without the agent. */
    static void result(String what, Object outcome) {
        System.out.println("result " + what + ": " + outcome);
    }

    /** The test that forked the program gives up on a hang. */
    static void until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            pause(2);
        }
    }

    static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
