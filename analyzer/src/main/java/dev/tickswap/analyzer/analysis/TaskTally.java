package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Collects one task's events for a {@link TaskSummary}. */
final class TaskTally {
    private static final int MAX_BLOCKERS = 32;
    /** Once that many blockers are known, a new one displaces the least only with a hold worth reporting. */
    private static final long NOTABLE_HOLD_NANOS = 1_000_000;

    private final String name;
    private final Tally delay;
    private final Tally skew;
    private final Tally run;
    private final CauseTally causes = new CauseTally();
    private final Map<String, Holds> blockers = new HashMap<>();
    private long added;
    private long cancelled;
    private long retained;
    private long failed;

    /** Fixed-rate fires that started when the next was already due. */
    private long overdueRuns;

    private long mostRunsOwed;
    private Event.@Nullable Fire mostOverdue;
    private Causes mostOverdueCauses = Causes.NONE;

    private static final class Holds {
        long fires;
        long totalNanos;
        long maxNanos;
    }

    TaskTally(String name, Tally.Budget budget) {
        this.name = name;
        this.delay = new Tally(budget);
        this.skew = new Tally(budget);
        this.run = new Tally(budget);
    }

    void add(Event.Add add, int weight) {
        added += weight;
        delay.record(add.delayNanos(), weight);
    }

    void cancel(Event.Cancel cancel, int weight) {
        cancelled += weight;
        retained += cancel.retained() ? weight : 0;
    }

    void fail() {
        failed++;
    }

    void fire(Event.Fire fire, Causes why, int weight) {
        skew.record(fire.skewNanos(), weight);
        run.record(fire.runNanos(), weight);
        causes.record(why, weight);
        if (fire.periodNanos() > 0) {
            delay.record(fire.periodNanos(), weight);
            if (fire.fixedRate() && fire.skewNanos() >= fire.periodNanos()) {
                overdue(fire, why);
            }
        }
        String blocker = fire.blockedBy();
        // Where in the busy stretch the blocker ran is not known, so it is not blamed for any of the stretch's pauses.
        long holdNanos = fire.blockedForNanos()
                - Math.min(fire.busyNanos() - why.busyWorkerNanos(), why.pauseNanos() + why.clockNanos());
        if (blocker != null && holdNanos > 0) {
            held(blocker, holdNanos, weight);
        }
    }

    private void overdue(Event.Fire fire, Causes why) {
        overdueRuns++;
        long owed = fire.skewNanos() / fire.periodNanos() + 1;
        if (owed > mostRunsOwed) {
            mostRunsOwed = owed;
            mostOverdue = fire;
            mostOverdueCauses = why;
        }
    }

    private void held(String blocker, long holdNanos, int weight) {
        Holds holds = blockers.get(blocker);
        if (holds == null) {
            if (blockers.size() == MAX_BLOCKERS) {
                if (holdNanos < NOTABLE_HOLD_NANOS) {
                    return;
                }
                blockers.values()
                        .remove(Collections.min(blockers.values(), Comparator.comparingLong(known -> known.maxNanos)));
            }
            holds = new Holds();
            blockers.put(blocker, holds);
        }
        holds.fires += weight;
        holds.totalNanos = Sums.add(holds.totalNanos, Sums.scale(holdNanos, weight));
        holds.maxNanos = Math.max(holds.maxNanos, holdNanos);
    }

    TaskSummary summary(Map<String, String> sites, BiFunction<Event.Fire, Causes, LateFire> describe) {
        // A task that is cancelled while it catches up never makes all the runs that it owes.
        TaskSummary.CatchUp catchUp = mostOverdue == null
                ? null
                : new TaskSummary.CatchUp(
                        Math.min(mostRunsOwed, overdueRuns + 1), describe.apply(mostOverdue, mostOverdueCauses));
        return new TaskSummary(
                name,
                sites.get(name),
                added,
                cancelled,
                retained,
                failed,
                delay.distribution(),
                skew.distribution(),
                run.distribution(),
                causes.causes(),
                TaskSummary.Blocker.worst(Sums.each(
                        blockers.entrySet(),
                        entry -> new TaskSummary.Blocker(
                                entry.getKey(),
                                entry.getValue().fires,
                                entry.getValue().totalNanos,
                                entry.getValue().maxNanos))),
                catchUp);
    }
}
