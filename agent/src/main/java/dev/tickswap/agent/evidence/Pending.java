package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.TaskNames;
import dev.tickswap.core.protocol.TaskList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queued task. It holds the application's object, so it must not outlive the look that found it. */
record Pending(
        long schedulerId,
        long timerId,
        String task,
        @Nullable Object work,
        long periodNanos,
        long dueInNanos,
        boolean cancelled) {
    /** The most tasks that are read from one queue at a time. */
    static final int LIMIT = 1_024;

    /** A scheduler's tasks, or an even sample of them. */
    static List<Pending> of(SchedulerProbe probe) {
        List<Pending> tasks = new ArrayList<>();
        SchedulerGauge gauge = probe.gauge();
        if (gauge != null && gauge.depth() > 0) {
            gauge.forEachPending(
                    LIMIT,
                    (timerId, work, periodNanos, dueInNanos, cancelled) -> tasks.add(new Pending(
                            probe.id(),
                            timerId,
                            TaskNames.of(work).text(),
                            work,
                            Math.abs(periodNanos),
                            dueInNanos == TaskList.UNKNOWN ? 0 : dueInNanos,
                            cancelled)));
        }
        return tasks;
    }

    boolean periodic() {
        return periodNanos != 0;
    }
}
