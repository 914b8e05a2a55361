package dev.tickswap.analyzer.analysis;

import java.util.Locale;

/**
 * What a report is narrowed to. Empty text matches all, and letter case does not count.
 *
 * @param scheduler text in a scheduler's name or creation site
 * @param task text in a task's name
 */
public record Focus(String scheduler, String task) {
    public static final Focus ALL = new Focus("", "");

    public Focus {
        scheduler = scheduler.strip();
        task = task.strip();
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
        String schedulers = "schedulers that match \"" + scheduler + "\"";
        if (task.isEmpty()) {
            return schedulers;
        }
        return "tasks that match \"" + task + "\"" + (scheduler.isEmpty() ? "" : " on " + schedulers);
    }
}
