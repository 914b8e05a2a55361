package dev.tickswap.benchmarks.jmh;

/** One timer implementation, behind the two calls that every one of them has. All its threads are daemons. */
public interface Timers {
    /** Returns the handle that {@link #cancel} takes. */
    Object schedule(Runnable task, long delayNanos);

    void cancel(Object handle);

    /** Drops cancelled tasks, where cancelling does not. */
    default void purge() {}

    /** Makes a timer by the name that the benchmarks' {@code timers} parameter gives. */
    static Timers named(String name) {
        return switch (name) {
            case "executor" -> new ExecutorTimers();
            case "nothing" -> ExecutorTimers.withoutQueue();
            case "timer" -> new JavaUtilTimers();
            case "netty" -> new NettyTimers();
            case "kafka" -> new KafkaTimers();
            case "forkjoin" -> ExecutorTimers.forkJoin();
            default -> throw new IllegalArgumentException("no timers are called " + name);
        };
    }
}
