package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Event;

/** A repeating timer that feeds a pipeline, where any thread may end it with an error. It holds nothing of the application's. */
public final class Ticker {
    private static final long GRACE_NANOS = 1_000_000_000;

    private final SchedulerProbe probe;
    private final long timerId;
    private final TaskName task;

    // Several timers can feed one pipeline. A race between them costs nothing.
    private volatile long gapNanos;
    private volatile long lastTickNanos = System.nanoTime();

    Ticker(SchedulerProbe probe, long timerId, TaskName task, long periodNanos) {
        this.probe = probe;
        this.timerId = timerId;
        this.task = task;
        this.gapNanos = Math.abs(periodNanos);
    }

    public void tick() {
        long now = System.nanoTime();
        gapNanos = Math.max(gapNanos, now - lastTickNanos);
        lastTickNanos = now;
    }

    /** Whether it has missed ticks, and so had ended before whatever happens now. */
    public boolean isOver() {
        return (System.nanoTime() - lastTickNanos - GRACE_NANOS) / 2 > gapNanos;
    }

    public void died(Throwable thrown) {
        probe.failed(new Event.Failure(
                Event.UNTIMED,
                probe.id(),
                timerId,
                task.text(),
                thrown.getClass().getName(),
                RootCause.of(thrown).getClass().getName(),
                true,
                false,
                System.currentTimeMillis(),
                false,
                1));
    }
}
