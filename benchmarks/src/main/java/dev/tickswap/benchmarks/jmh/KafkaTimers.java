package dev.tickswap.benchmarks.jmh;

import org.apache.kafka.server.util.timer.SystemTimer;
import org.apache.kafka.server.util.timer.TimerTask;

/** Kafka's {@code SystemTimer}, with a thread that turns it as a broker's does. */
final class KafkaTimers implements Timers {
    private static final long TURN_MILLIS = 200;

    private final SystemTimer timer = new SystemTimer("benchmark");

    KafkaTimers() {
        ExecutorTimers.daemon(this::turn).start();
    }

    @Override
    public Object schedule(Runnable task, long delayNanos) {
        TimerTask handle = new TimerTask(delayNanos / 1_000_000) {
            @Override
            public void run() {
                task.run();
            }
        };
        timer.add(handle);
        return handle;
    }

    @Override
    public void cancel(Object handle) {
        ((TimerTask) handle).cancel();
    }

    private void turn() {
        try {
            while (true) {
                timer.advanceClock(TURN_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
