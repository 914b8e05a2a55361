package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * What a workload runs with: its settings, its pacing and its checks.
 *
 * <p>A check may say that a task never ran, ran twice or ran early. None may say that a task was late, since a busy
 * machine can make any task late.
 */
final class Run {
    private static final long POLL_MILLIS = 10;
    private static final long PATIENCE_MILLIS = 120_000;

    private final Arguments arguments;
    private final SplittableRandom random;
    private final AtomicReference<String> firstFailure = new AtomicReference<>();

    Run(Arguments arguments) {
        this.arguments = arguments;
        random = new SplittableRandom(arguments.seed());
    }

    Api api() {
        return arguments.api();
    }

    boolean decorate() {
        return arguments.decorate();
    }

    int size(int byDefault) {
        return arguments.size().orElse(byDefault);
    }

    /** The duration asked for, which is real time; or else the default, scaled. */
    long durationNanos(long defaultMillis) {
        return arguments.durationNanos().orElse(scaledNanos(defaultMillis));
    }

    /** One of a workload's own delays, after the time scale. */
    long scaledNanos(long millis) {
        return Math.round(MILLISECONDS.toNanos(millis) * arguments.timeScale());
    }

    /** For the main thread; other threads get a split of it. */
    SplittableRandom random() {
        return random;
    }

    /** Fails the run unless this holds. Any thread may call it; it never throws, as that would end a Timer. */
    void check(boolean holds, String otherwise) {
        if (!holds) {
            firstFailure.compareAndSet(null, otherwise);
        }
    }

    void checkCount(String what, long actual, long expected) {
        check(actual == expected, what + ": " + actual + " instead of " + expected);
    }

    void throwIfFailed() {
        String failure = firstFailure.get();
        if (failure != null) {
            throw new WrongOutcomeException(failure);
        }
    }

    /**
     * Waits for something due within {@code dueNanos}, and two minutes more. Patience is counted in polls, not read
     * from a clock, so a suspended process does not use it up.
     */
    void await(String what, long dueNanos, BooleanSupplier happened) throws InterruptedException {
        long polls = (NANOSECONDS.toMillis(dueNanos) + PATIENCE_MILLIS) / POLL_MILLIS;
        while (!happened.getAsBoolean()) {
            check(polls-- > 0, "gave up waiting for " + what);
            throwIfFailed();
            Thread.sleep(POLL_MILLIS);
        }
    }

    /** Parks until {@link System#nanoTime} reaches this value. Before JDK 21, sleep cannot do less than 1 ms. */
    static void sleepUntil(long nanoTime) {
        for (long left = nanoTime - System.nanoTime(); left > 0; left = nanoTime - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    /** The offset of step {@code index} of {@code count}, spread evenly over a span. */
    static long spread(long spanNanos, long index, long count) {
        return (long) ((double) spanNanos * index / count);
    }
}
