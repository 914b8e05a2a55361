package dev.tickswap.analyzer.render;

import static dev.tickswap.core.protocol.TaskList.UNKNOWN;

import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.State;
import dev.tickswap.core.protocol.TaskList;
import dev.tickswap.core.protocol.TaskList.Dead;
import dev.tickswap.core.protocol.TaskList.Group;
import dev.tickswap.core.protocol.TaskList.Scheduler;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** What {@code tasks} prints. */
public final class TaskListing {
    private static final String INDENT = FiguresText.INDENT;
    /** Repeating tasks come first, and then the earliest. */
    private static final Comparator<Group> ORDER = Comparator.comparing((Group group) -> group.periodNanos() == 0)
            .thenComparingLong(Group::firstDueMillis)
            .thenComparing(Group::task);

    private final long pid;
    private final TaskList list;

    public TaskListing(long pid, TaskList list) {
        this.pid = pid;
        this.list = list;
    }

    public String text() {
        long waiting = list.schedulers().stream()
                .flatMap(scheduler -> scheduler.tasks().stream())
                .mapToLong(Group::waiting)
                .sum();
        StringBuilder out = new StringBuilder(Terminal.paragraph("Process %d has %s on %s, at %s."
                .formatted(
                        pid,
                        Units.count(waiting, "waiting task"),
                        Units.count(list.schedulers().size(), "scheduler"),
                        Clock.moment(list.atMillis() * 1_000_000))));
        if (!list.dead().isEmpty()) {
            out.append("\nDead: these no longer run\n").append(dead().render(INDENT));
        }
        Map<String, Long> empty = new LinkedHashMap<>();
        for (Scheduler scheduler : list.schedulers()) {
            if (scheduler.tasks().isEmpty() && scheduler.cancelled() == 0 && scheduler.unlisted() == 0) {
                empty.merge(Names.quoted(scheduler.name()), 1L, Long::sum);
            } else {
                out.append('\n').append(text(scheduler));
            }
        }
        if (!empty.isEmpty()) {
            out.append('\n')
                    .append(Terminal.paragraph(
                            "Empty: ",
                            empty.entrySet().stream()
                                    .map(named -> named.getKey()
                                            + (named.getValue() > 1 ? " (" + Units.count(named.getValue()) + ")" : ""))
                                    .collect(Collectors.joining(", "))));
        }
        list.notes().forEach(note -> out.append('\n').append(Terminal.paragraph(note)));
        return out.toString();
    }

    public String json() {
        Table<Scheduler> schedulers = new Table<>(list.schedulers())
                .field("id", Scheduler::id)
                .field("kind", scheduler -> scheduler.kind().toString())
                .field("name", Scheduler::name)
                .field("createdAt", Scheduler::createdAt)
                .field("state", scheduler -> scheduler.state().toString())
                .field("cancelled", Scheduler::cancelled)
                .field("unlisted", Scheduler::unlisted)
                .field("tasks", scheduler -> tasks(scheduler).json());
        return Json.write(Json.document()
                .put("pid", pid)
                .put("time", Instant.ofEpochMilli(list.atMillis()).toString())
                .putPOJO("schedulers", schedulers.json())
                .putPOJO("dead", dead().json())
                .putPOJO("notes", list.notes()));
    }

    private String text(Scheduler scheduler) {
        StringBuilder out =
                new StringBuilder(Terminal.paragraph(Names.quoted(scheduler.name()) + " (" + scheduler.kind()
                        + (scheduler.state() == State.RUNNING ? "" : ", shut down") + ")"
                        + (scheduler.createdAt().equals(Event.UNKNOWN)
                                ? ""
                                : ", created at " + Names.brief(scheduler.createdAt()))));
        if (!scheduler.tasks().isEmpty()) {
            out.append(tasks(scheduler)
                    .withoutEmptyColumns()
                    .drop("last due", "repeats", "last run")
                    .render(INDENT));
        }
        if (scheduler.cancelled() > 0) {
            out.append(Terminal.paragraph(
                    INDENT, "It still holds " + Units.count(scheduler.cancelled(), "cancelled task") + "."));
        }
        if (scheduler.unlisted() > 0) {
            out.append(Terminal.paragraph(
                    INDENT,
                    "Not listed: "
                            + (scheduler.kind() == SchedulerKind.QUARTZ
                                    ? Units.count(scheduler.unlisted(), "trigger")
                                            + " that may be paused, blocked, in error or in a last run."
                                    : Units.count(scheduler.unlisted(), "task")
                                            + " in transit, or in a part of the queue that could not be read.")));
        }
        return out.toString();
    }

    private Table<Group> tasks(Scheduler scheduler) {
        return new Table<>(scheduler.tasks().stream().sorted(ORDER).toList())
                .names("task", group -> Cell.code(group.task()))
                .key("name")
                .count("waiting", Group::waiting)
                .key("waiting")
                .field("running", Group::running)
                .names("repeats", TaskListing::repeats)
                .key("repeats")
                .figures(
                        "period",
                        group -> group.periodNanos() == 0 || group.periodNanos() == UNKNOWN
                                ? Cell.MISSING
                                : Cell.duration(Math.abs(group.periodNanos())))
                .key("periodNanos")
                .figures("next due", group -> moment(group.firstDueMillis()))
                .key("nextDueTime")
                .figures("last due", group -> group.waiting() > 1 ? moment(group.lastDueMillis()) : Cell.MISSING)
                .field("lastDueTime", group -> moment(group.lastDueMillis()).value())
                .figures("last run", group -> moment(group.lastRunMillis()))
                .key("lastRunTime")
                .names("outcome", TaskListing::outcome)
                .key("outcome")
                .field("thrown", group -> group.thrown().isEmpty() ? null : group.thrown());
    }

    private Table<Dead> dead() {
        return new Table<>(list.dead())
                .names("task", dead -> Cell.code(dead.task()))
                .key("name")
                .text("scheduler", Dead::scheduler)
                .key("scheduler")
                .field("schedulerId", Dead::schedulerId)
                .figures("since", dead -> moment(dead.sinceMillis()))
                .key("time")
                .names(
                        "cause",
                        dead -> Cell.of(
                                dead.cause(),
                                Arrays.stream(dead.cause().split(" "))
                                        .map(Names::brief)
                                        .collect(Collectors.joining(" "))))
                .key("cause");
    }

    private static Cell repeats(Group group) {
        long periodNanos = group.periodNanos();
        return Cell.of(
                periodNanos == UNKNOWN
                        ? group.waiting() > 0 ? "various" : "unknown"
                        : periodNanos == 0 ? "once" : periodNanos > 0 ? "fixed-rate" : "fixed-delay");
    }

    private static Cell outcome(Group group) {
        if (group.running() > 0) {
            return Cell.of("running");
        } else if (!group.thrown().isEmpty()) {
            return Cell.of("threw", "threw " + Names.brief(group.thrown()));
        }
        return group.lastRunMillis() == UNKNOWN ? Cell.MISSING : Cell.of("ok");
    }

    /** An instant for JSON, and its distance from now for people. */
    private Cell moment(long epochMillis) {
        if (epochMillis == UNKNOWN) {
            return Cell.MISSING;
        }
        long aheadMillis = epochMillis - list.atMillis();
        String distance = Units.duration(TimeUnit.MILLISECONDS.toNanos(Math.abs(aheadMillis)));
        return Cell.of(
                Instant.ofEpochMilli(epochMillis).toString(),
                aheadMillis == 0 ? "now" : aheadMillis > 0 ? "in " + distance : distance + " ago");
    }
}
