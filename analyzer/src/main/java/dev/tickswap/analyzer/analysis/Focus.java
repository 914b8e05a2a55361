package dev.tickswap.analyzer.analysis;

import dev.tickswap.core.config.SchedulerKind;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a report is narrowed to. Empty text matches all, and letter case does not count.
 *
 * @param scheduler text in a scheduler's name or creation site
 * @param task text in a task's name
 * @param kinds empty for all
 */
public record Focus(String scheduler, String task, Set<SchedulerKind> kinds) {
    public static final Focus ALL = new Focus("", "");

    public Focus {
        scheduler = scheduler.strip();
        task = task.strip();
    }

    public Focus(String scheduler, String task) {
        this(scheduler, task, Set.of());
    }

    /** As {@code executor+timer}; empty for all. */
    public String kindNames() {
        return kinds.stream().sorted().map(SchedulerKind::toString).collect(Collectors.joining("+"));
    }

    public boolean narrowsSchedulers() {
        return !scheduler.isEmpty() || !kinds.isEmpty();
    }

    public boolean narrows() {
        return !equals(ALL);
    }

    public boolean narrowsTasks() {
        return !task.isEmpty();
    }

    public boolean matchesTask(String name) {
        return task.isEmpty() || name.toLowerCase(Locale.ROOT).contains(task.toLowerCase(Locale.ROOT));
    }

    /** As {@code tasks that match "Beat" on schedulers that match "jobs"}. */
    public String describe() {
        String schedulers = (kinds.isEmpty() ? "" : kindNames() + " ") + "schedulers"
                + (scheduler.isEmpty() ? "" : " that match \"" + scheduler + "\"");
        if (task.isEmpty()) {
            return schedulers;
        }
        return "tasks that match \"" + task + "\"" + (narrowsSchedulers() ? " on " + schedulers : "");
    }
}
