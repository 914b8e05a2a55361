package dev.tickswap.analyzer.analysis.task;

import dev.tickswap.analyzer.analysis.Observer;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.core.event.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One task's recorded runs, in the sample or not: when the last began, and those that outlasted their own period. */
public final class TaskRuns implements Observer {
    /** An overrun is long from this far past the period. */
    public static final long LONG_EXCESS_NANOS = 100_000_000;

    /** A run is slow from here on, with pauses and stalls taken out. */
    public static final long SLOW_NANOS = 100_000_000;

    private static final long WARM_UP_NANOS = 3_000_000_000L;

    private long runs;
    private long firstStartNanos = Long.MAX_VALUE;
    private long lastSlowStartNanos = Long.MIN_VALUE;
    private long lastStartNanos = Long.MIN_VALUE;
    private long overruns;
    private long longOverruns;
    private long excessNanos;
    private @Nullable Overrun worst;

    /** A periodic run that took longer than its period, even with pauses and stalls taken out. */
    public record Overrun(long ownRunNanos, long periodNanos, boolean fixedRate, boolean handedOff) {
        public long excessNanos() {
            return ownRunNanos - periodNanos;
        }
    }

    /** All that was observed of a task, as one. */
    public static TaskRuns of(TaskSummary task) {
        List<TaskRuns> parts = task.observed(TaskRuns.class);
        TaskRuns all = new TaskRuns();
        for (TaskRuns part : parts) {
            all.runs += part.runs;
            all.firstStartNanos = Math.min(all.firstStartNanos, part.firstStartNanos);
            all.lastSlowStartNanos = Math.max(all.lastSlowStartNanos, part.lastSlowStartNanos);
            all.lastStartNanos = Math.max(all.lastStartNanos, part.lastStartNanos);
            all.overruns += part.overruns;
            all.longOverruns += part.longOverruns;
            all.excessNanos = Sums.add(all.excessNanos, part.excessNanos);
            all.keepIfWorst(part.worst);
        }
        return all;
    }

    @Override
    public void see(Event.Fire fire, Causes causes, long ownRunNanos) {
        runs++;
        firstStartNanos = Math.min(firstStartNanos, fire.timeNanos());
        if (ownRunNanos >= SLOW_NANOS) {
            lastSlowStartNanos = Math.max(lastSlowStartNanos, fire.timeNanos());
        }
        lastStartNanos = Math.max(lastStartNanos, fire.timeNanos());
        if (fire.periodNanos() > 0 && ownRunNanos > fire.periodNanos()) {
            Overrun overrun = new Overrun(ownRunNanos, fire.periodNanos(), fire.fixedRate(), fire.handOffNanos() > 0);
            overruns++;
            longOverruns += overrun.excessNanos() >= LONG_EXCESS_NANOS ? 1 : 0;
            excessNanos = Sums.add(excessNanos, overrun.excessNanos());
            keepIfWorst(overrun);
        }
    }

    private void keepIfWorst(@Nullable Overrun overrun) {
        if (overrun != null && (worst == null || overrun.excessNanos() > worst.excessNanos())) {
            worst = overrun;
        }
    }

    /** Whether it was slow only in its first seconds, and then went on for longer without being slow again. */
    public boolean wasSlowOnlyAtFirst() {
        return lastSlowStartNanos >= firstStartNanos
                && lastSlowStartNanos - firstStartNanos < WARM_UP_NANOS
                && lastStartNanos - lastSlowStartNanos
                        > Math.max(WARM_UP_NANOS / 3, lastSlowStartNanos - firstStartNanos);
    }

    public long runs() {
        return runs;
    }

    public long lastStartNanos() {
        return lastStartNanos;
    }

    public long overruns() {
        return overruns;
    }

    public long longOverruns() {
        return longOverruns;
    }

    /** How far past their periods the overruns went, together. */
    public long excessNanos() {
        return excessNanos;
    }

    public @Nullable Overrun worst() {
        return worst;
    }
}
