package dev.tickswap.agent.trust.programs;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Assertions for programs that may have nothing but {@code java.base}. */
final class Checks {
    /** Reached only by a hang. */
    static final long PATIENCE_SECONDS = 60;

    private Checks() {}

    /** Makes a throwable in any thread end the JVM, which a scheduler's thread would keep alive. */
    static void failFast() {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            thrown.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
    }

    static void check(boolean holds, String claim) {
        if (!holds) {
            throw new AssertionError("not true: " + claim);
        }
    }

    static void expect(Object actual, Object expected, String what) {
        if (!Objects.equals(actual, expected)) {
            throw new AssertionError(what + ": expected " + expected + " but got " + actual);
        }
    }

    static void await(CountDownLatch latch, String claim) throws InterruptedException {
        check(latch.await(PATIENCE_SECONDS, TimeUnit.SECONDS), claim);
    }

    static void await(BooleanSupplier condition, String claim) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            check(System.nanoTime() - start < TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS), claim);
            LockSupport.parkNanos(500_000);
        }
    }

    static void awaitTermination(ExecutorService pool) throws InterruptedException {
        check(pool.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS), "the pool terminates");
    }

    /** Whether there are threads whose names start so, and all of them are in a timed wait. */
    static boolean isWaiting(String prefix) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(prefix))
                .map(Thread::getState)
                .collect(Collectors.toSet())
                .equals(Set.of(Thread.State.TIMED_WAITING));
    }

    /** The one live thread with this name. */
    static Thread thread(String name) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
