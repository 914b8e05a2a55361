package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.scheduler.SchedulerTally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Applies a {@link Focus} to the schedulers and tasks of one recording. */
public final class Selection {
    private static final int MATCHES_KEPT = 1 << 14;
    private static final int NAMES_KEPT = 32;

    private final Focus focus;
    private final boolean allTasks;
    /** A few names fill nearly every event, and matching one costs more than counting it. */
    private final Map<String, Boolean> matchesByTask = new HashMap<>();

    private final SortedSet<String> otherSchedulers = new TreeSet<>();
    private boolean schedulerMatched;

    Selection(Focus focus) {
        this.focus = focus;
        this.allTasks = !focus.narrowsTasks();
    }

    public Focus focus() {
        return focus;
    }

    /** Call whenever more is known about where the scheduler comes from. */
    public void consider(SchedulerTally scheduler) {
        scheduler.matched = scheduler.matched
                || !focus.narrowsSchedulers()
                || (scheduler.identified()
                        && (focus.kinds().isEmpty() || focus.kinds().contains(scheduler.history.kind()))
                        && (focus.scheduler().isEmpty() || scheduler.history.matches(focus.scheduler())));
        schedulerMatched |= scheduler.matched;
    }

    /** Whether a task that was seen on a matching scheduler counts. */
    boolean takes(SchedulerTally scheduler, String task) {
        if (allTasks) {
            return true;
        }
        if (matchesByTask.size() == MATCHES_KEPT) {
            matchesByTask.clear();
        }
        boolean matches = matchesByTask.computeIfAbsent(task, focus::matchesTask);
        scheduler.hostsMatch |= matches;
        return matches;
    }

    /** Whether, by what has been read so far, the scheduler belongs in the report. */
    public boolean includes(SchedulerTally scheduler) {
        return scheduler.matched && (allTasks || scheduler.hostsMatch);
    }

    public void leftOut(SchedulerTally scheduler) {
        if (!scheduler.matched && otherSchedulers.size() < NAMES_KEPT) {
            otherSchedulers.add(scheduler.history.name());
        }
    }

    /** Some of what could have been asked for instead, for when nothing matched. */
    Alternatives alternatives() {
        return new Alternatives(
                schedulerMatched,
                List.copyOf(otherSchedulers),
                matchesByTask.keySet().stream().sorted().limit(NAMES_KEPT).toList());
    }
}
