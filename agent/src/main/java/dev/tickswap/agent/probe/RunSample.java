package dev.tickswap.agent.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler's next few runs, whatever {@code sample} says. That option keeps or drops all the runs of a periodic
 * timer, so its events say little of which task runs most. A sample takes itself off the scheduler once it is full.
 */
public final class RunSample {
    private static final int SIZE = 64;

    private final SchedulerProbe probe;
    private final AtomicInteger taken = new AtomicInteger();
    private final AtomicReferenceArray<@Nullable Entry> runs = new AtomicReferenceArray<>(SIZE);
    private final AtomicInteger rearmsTaken = new AtomicInteger();
    private final AtomicReferenceArray<@Nullable Entry> rearms = new AtomicReferenceArray<>(SIZE);

    /** A run with its period, or a task's scheduling of itself with its delay and the object, until the sample is read. */
    public record Entry(
            String task,
            long intervalNanos,
            long runNanos,
            @Nullable Object work) {}

    private RunSample(SchedulerProbe probe) {
        this.probe = probe;
    }

    public static RunSample begin(SchedulerProbe probe) {
        RunSample sample = new RunSample(probe);
        probe.runSample = sample;
        return sample;
    }

    public void end() {
        if (probe.runSample == this) {
            probe.runSample = null;
        }
    }

    public List<Entry> runs() {
        return filled(runs);
    }

    /** The one-shots that a run of the same task scheduled meanwhile. */
    public List<Entry> rearms() {
        return filled(rearms);
    }

    void ran(TaskName task, long periodNanos, long runNanos) {
        int index = taken.getAndIncrement();
        if (index < SIZE) {
            runs.set(index, new Entry(task.text(), Math.abs(periodNanos), runNanos, null));
        } else {
            end();
        }
    }

    void rearmed(TaskName task, Object work, long delayNanos) {
        if (rearmsTaken.get() < SIZE) {
            rearms.set(rearmsTaken.getAndIncrement() % SIZE, new Entry(task.text(), Math.max(0, delayNanos), 0, work));
        }
    }

    private static List<Entry> filled(AtomicReferenceArray<@Nullable Entry> places) {
        List<Entry> entries = new ArrayList<>();
        for (int index = 0; index < SIZE; index++) {
            Entry entry = places.get(index);
            if (entry != null) {
                entries.add(entry);
            }
        }
        return entries;
    }
}
