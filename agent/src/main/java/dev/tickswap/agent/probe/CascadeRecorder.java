package dev.tickswap.agent.probe;

import dev.tickswap.agent.engine.CascadeListener;
import org.jspecify.annotations.Nullable;

/** Counts a queue's cascade batches, and keeps the latest one's event until the lock is free. Needs that lock. */
public final class CascadeRecorder implements CascadeListener {
    private final SchedulerProbe probe;
    private EventSink.@Nullable BatchEntry begun;
    private EventSink.@Nullable BatchEntry finished;

    public CascadeRecorder(SchedulerProbe probe) {
        this.probe = probe;
    }

    @Override
    public void cascading() {
        EventSink sink = EventSinks.current();
        begun = sink.isOn() ? sink.beginBatch() : null;
    }

    @Override
    public void cascaded(int level, int moved) {
        probe.countCascade(moved);
        if (begun != null) {
            begun.end(level, moved);
        }
        finished = begun;
        begun = null;
    }

    /** The event of the batch that has just ended, if any, for the caller to commit after unlocking. */
    public EventSink.@Nullable BatchEntry take() {
        EventSink.BatchEntry entry = finished;
        finished = null;
        return entry;
    }
}
