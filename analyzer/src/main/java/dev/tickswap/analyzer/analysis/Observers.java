package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.jvm.StopReasons;
import dev.tickswap.analyzer.analysis.queue.QueueTrends;
import dev.tickswap.analyzer.analysis.skew.CpuWaits;
import dev.tickswap.analyzer.analysis.task.LateSpells;
import dev.tickswap.analyzer.analysis.task.Rearms;
import dev.tickswap.analyzer.analysis.task.TaskRuns;
import java.util.List;

/** The {@link Observer}s that each part of a recording gets. Each call makes new ones. */
public final class Observers {
    private Observers() {}

    /** These see every event but the adds, fires and cancels, whatever the report is narrowed to. */
    static List<Observer> ofJvm() {
        return List.of(new StopReasons(), new Occasions());
    }

    /** These see the same of the schedulers that share a summary, on whatever engine. */
    public static List<Observer> ofSchedulers() {
        return List.of(new EvidenceLog(), new QueueTrends(), new CpuWaits());
    }

    /** These see the timers of one task on the schedulers that share a summary. */
    public static List<Observer> ofTask() {
        return List.of(new TaskRuns(), new LateSpells(), new Rearms(), new Occasions());
    }
}
