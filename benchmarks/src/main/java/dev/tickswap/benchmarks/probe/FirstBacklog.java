package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.Backlog;

/** One round of {@link Backlog} in a JVM that has fired nothing yet. Prints the nanoseconds per fire. */
public final class FirstBacklog {
    private FirstBacklog() {}

    public static void main(String[] args) throws InterruptedException {
        Backlog backlog = new Backlog();
        backlog.timers = args[0];
        backlog.create();
        backlog.holdWorker(true);
        long start = System.nanoTime();
        backlog.fire();
        Numbers.finish((double) (System.nanoTime() - start) / Backlog.SIZE);
    }
}
