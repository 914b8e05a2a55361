package dev.tickswap.agent.probe;

import dev.tickswap.core.engine.CascadeListener;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Counts a queue's cascade batches, under its lock, and keeps each one's event until the lock is free. */
public final class CascadeRecorder implements CascadeListener {
    private final SchedulerProbe probe;
    private final AtomicReference<EventSink.@Nullable BatchEntry> finished = new AtomicReference<>();
    private EventSink.@Nullable BatchEntry begun;

    public CascadeRecorder(SchedulerProbe probe) {
        this.probe = probe;
    }

    @Override
    public void cascading() {
        begun = null;
        try {
            // Another thread may have had the lock before the last batch's event was written.
            write();
            EventSink sink = EventSinks.current();
            int weight = sink.isOn() ? probe.sampling().pickCascade() : 0;
            begun = weight > 0 ? sink.beginBatch(weight) : null;
        } catch (Throwable e) {
            LostReports.count++;
        }
    }

    @Override
    public void cascaded(int level, int moved) {
        try {
            probe.countCascade(moved);
            if (begun != null) {
                begun.end(level, moved);
                finished.set(begun);
            }
        } catch (Throwable e) {
            LostReports.count++;
        }
        begun = null;
    }

    /** Writes the event of the batch that has just ended, if there is one. Needs no lock. */
    public void write() {
        EventSink.BatchEntry entry = finished.get() == null ? null : finished.getAndSet(null);
        if (entry != null) {
            entry.commit(probe);
        }
    }
}
