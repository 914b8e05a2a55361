package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.queue.CallCosts;
import dev.tickswap.analyzer.analysis.queue.Cascades;
import dev.tickswap.analyzer.analysis.queue.EngineChange;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.task.Period;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Column;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.table.Tone;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.EvidenceEvent.WaitingTasks;
import dev.tickswap.core.event.Setup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of a report, with every column. The page shows them all, and the terminal picks some. */
final class ReportTables {
    /** The share of a fire's skew from which the task that held its worker is named. */
    private static final double BLAMED_FROM = 0.1;

    record Task(SchedulerSummary scheduler, TaskSummary summary) {
        static Stream<Task> of(SchedulerSummary scheduler) {
            return scheduler.tasks().stream().map(task -> new Task(scheduler, task));
        }

        boolean estimated() {
            return scheduler.figures().estimated();
        }
    }

    record Waiting(SchedulerSummary scheduler, WaitingTasks tasks) {
        /** Periodic tasks first, then the next due. */
        static Stream<Waiting> of(SchedulerSummary scheduler) {
            return EvidenceLog.latest(scheduler, WaitingTasks.class).stream()
                    .sorted(Comparator.comparing((WaitingTasks like) -> like.periodNanos() == 0)
                            .thenComparingLong(WaitingTasks::dueInNanos))
                    .map(like -> new Waiting(scheduler, like));
        }
    }

    private final Analysis analysis;

    ReportTables(Analysis analysis) {
        this.analysis = analysis;
    }

    Table<Entry> schedulers(List<Entry> entries) {
        // A scheduler's totals and greatest skew are exact, but those of some of its tasks come from the sample.
        boolean someTasks = analysis.focus().narrowsTasks();
        Predicate<Entry> estimated = one -> someTasks && one.figures().estimated();
        Table<Entry> table = new Table<>(entries)
                .names("Scheduler", one -> name(one.summary()))
                .names("Engine", ReportTables::engine)
                .figures("Added", one -> Cells.count(one.figures().totals().added(), estimated.test(one)))
                .figures("Fired", one -> Cells.count(one.figures().totals().fired(), estimated.test(one)))
                .figures("Cancelled", one -> Cells.count(one.figures().totals().cancelled(), estimated.test(one)));
        return withSkew(table, one -> one.figures().skew(), someTasks)
                .names(
                        "Main cause",
                        one -> Cells.mainCause(
                                one.figures().causes(),
                                one.figures().outsideSample().causes()))
                .figures("Run p99", one -> Cells.estimate(one.figures().run(), Distribution::p99Nanos))
                .figures("Peak depth", one -> depth(one.figures()))
                .figures("Cascade time", one -> cascadeTime(one.figures()))
                .figures("Call cost", one -> callCost(one.figures().callCost()));
    }

    Table<Task> tasks(List<Task> tasks) {
        Table<Task> table = new Table<>(tasks)
                .names("Task", ReportTables::name)
                .text("Scheduler", task -> task.scheduler.name())
                .figures("Added", task -> Cells.count(task.summary.added(), task.estimated()))
                .figures("Fired", ReportTables::fired)
                .figures("Cancelled", task -> Cells.count(task.summary.cancelled(), task.estimated()))
                .count("Failed", task -> task.summary.failed());
        return withSkew(table, task -> task.summary.skew(), true)
                .names(
                        "Main cause",
                        task -> Cells.mainCause(
                                task.summary.causes(),
                                task.summary.outsideSample().causes()))
                .figures("Run p99", task -> Cells.estimate(task.summary.run(), Distribution::p99Nanos))
                .figures("Run max", task -> Cells.max(task.summary.run(), true))
                .figures("Real period", task -> period(task.summary.period()));
    }

    Table<Waiting> waitingTasks() {
        return waitingTasks(analysis.schedulers().stream().flatMap(Waiting::of).toList());
    }

    static Table<Waiting> waitingTasks(List<Waiting> all) {
        return new Table<>(all)
                .names("Waiting task", one -> Cell.code(one.tasks.task()))
                .key("name")
                .text("Scheduler", one -> one.scheduler.name())
                .key("scheduler")
                .figures("Queued", one -> Cells.count(one.tasks.count(), one.tasks.sampled()))
                .key("waiting")
                .field("estimated", one -> one.tasks.sampled())
                .figures(
                        "Period",
                        one -> one.tasks.periodNanos() == 0 ? Cell.MISSING : Cell.duration(one.tasks.periodNanos()))
                .key("periodNanos")
                .duration("Due in", one -> one.tasks.dueInNanos())
                .key("dueInNanos")
                .add(Column.moments("As last seen at"), one -> moment(one.tasks.timeNanos()))
                .field("time", one -> Clock.instant(one.tasks.timeNanos()));
    }

    /** The {@code most} with the worst p99. */
    Table<Jvm> jvms(int most) {
        Table<Jvm> table = new Table<>(analysis.jvms().stream()
                        .sorted(Comparator.comparingLong(jvm -> -jvm.skew().p99Nanos()))
                        .limit(most)
                        .toList())
                .names("JVM", jvm -> Cell.of(jvm.label()).withDetail(jvm.source()))
                .names("Java", jvm -> Cell.of(jvm.javaVersion()).withDetail(jvm.collector()))
                .duration("Recorded", Jvm::durationNanos)
                .count("Fired", jvm -> jvm.totals().fired());
        return withSkew(table, Jvm::skew, false)
                .names("Tail's cause", jvm -> Cells.mainCause(jvm.tail().causes()))
                .duration("Paused", jvm -> jvm.pauses().totalNanos())
                .duration("CPU", Jvm::cpuNanos);
    }

    Table<LateFire> worstFires(int most) {
        return new Table<>(analysis.allKinds().worstFires().stream().limit(most).toList())
                .names("Task", fire -> Cell.code(fire.task()))
                .text("Scheduler", LateFire::scheduler)
                .names("JVM", fire -> inFleet(fire.jvm()).withDetail(fire.source()))
                .add(Column.moments("At"), fire -> moment(fire.timeNanos()))
                .duration("Skew", LateFire::skewNanos)
                .names("Main cause", fire -> Cells.mainCause(fire.causes()))
                .names("Behind", ReportTables::blocker);
    }

    Table<EngineChange> engineChanges() {
        return new Table<>(analysis.engineChanges())
                .text("Scheduler", EngineChange::scheduler)
                .key("scheduler")
                .names("JVM", change -> inFleet(change.jvm()))
                .field("jvm", EngineChange::jvm)
                .add(Column.moments("At"), change -> moment(change.timeNanos()))
                .field("time", change -> Clock.instant(change.timeNanos()))
                .field("offsetNanos", EngineChange::offsetNanos)
                .names("Change", change -> Cell.of(change.engine(), EngineText.move(change)))
                .key("engine")
                .field("fromEngine", EngineChange::fromEngine)
                .field("tickNanos", EngineChange::tickNanos)
                .names(
                        "Cause",
                        change -> Cell.of(change.cause().toString())
                                .withDetail(Objects.requireNonNullElse(change.reason(), "")))
                .key("cause")
                .field("reason", EngineChange::reason)
                .count("Tasks moved", EngineChange::tasks)
                .key("tasks")
                .count("Cancelled tasks freed", EngineChange::dropped)
                .key("dropped")
                .duration("Took", EngineChange::durationNanos)
                .key("durationNanos")
                .duration("Longest stall", EngineChange::longestStallNanos)
                .key("longestStallNanos");
    }

    static Table<Cascades.Level> cascades(Cascades cascades) {
        return new Table<>(cascades.levels())
                .text("From", level -> level.level() == 0 ? "hashed-wheel scans" : "level " + level.level())
                .field("level", Cascades.Level::level)
                .count("Batches", Cascades.Level::count)
                .key("count")
                .count("Timers moved", Cascades.Level::moved)
                .key("moved")
                .duration("Total time", Cascades.Level::totalNanos)
                .key("totalNanos")
                .duration("Longest batch", Cascades.Level::maxNanos)
                .key("maxNanos");
    }

    private static <T> Table<T> withSkew(Table<T> table, Function<T, Distribution> skew, boolean maxIsEstimated) {
        return table.figures("Skew p50", item -> Cells.estimate(skew.apply(item), Distribution::p50Nanos))
                .figures("Skew p99", item -> Cells.estimate(skew.apply(item), Distribution::p99Nanos))
                .figures("Skew max", item -> Cells.max(skew.apply(item), maxIsEstimated));
    }

    private static Cell moment(long epochNanos) {
        return Cell.of(epochNanos / 1_000, Clock.exactTime(epochNanos)).withHint(Clock.moment(epochNanos));
    }

    private Cell inFleet(String jvm) {
        return analysis.jvms().size() > 1 ? Cell.of(jvm) : Cell.MISSING;
    }

    /** A task that is not in the sample is known to have fired at least as often as it was kept beside it. */
    private static Cell fired(Task task) {
        long seen = task.summary.outsideSample().fires();
        return task.summary.fired() == 0 && seen > 0
                ? Cell.of(seen, ">=" + Units.count(seen))
                : Cells.count(task.summary.fired(), task.estimated());
    }

    private static Cell name(SchedulerSummary scheduler) {
        return Cell.of(scheduler.name())
                .withDetail(Units.count(scheduler.instances(), scheduler.kind().toString()) + " made at "
                        + Names.brief(scheduler.createdAt()))
                .withHint(scheduler.createdAt());
    }

    private static Cell name(Task task) {
        String site = task.summary.site();
        Cell name = Cell.code(task.summary.name());
        return site == null
                ? name
                : name.withDetail("scheduled at " + Names.brief(site)).withHint(name.hint() + ", scheduled at " + site);
    }

    private static Cell engine(Entry entry) {
        Setup setup = entry.summary().setup();
        List<String> details = new ArrayList<>(entry.policies());
        boolean refused = entry.summary().swappable() && !setup.gotRequestedEngine();
        if (refused) {
            details.add("not " + setup.requestedEngine()
                    + (setup.engineReason() == null ? "" : ": " + setup.engineReason()));
        }
        if (!entry.summary().swappable()) {
            details.add("recorded only");
        }
        if (entry.oneOfSeveral()) {
            details.add("for " + Units.duration(entry.summary().tenure().durationNanos()));
        }
        return Cell.of(entry.engine())
                .withDetail(String.join(", ", details))
                .withTone(refused ? Tone.WARNING : Tone.PLAIN);
    }

    private static Cell cascadeTime(Figures figures) {
        return Cell.duration(figures.cascade().totalNanos())
                .withDetail(
                        figures.cascade().moved() == 0
                                ? ""
                                : Units.decimal(figures.movesPerTimer()) + " moves per timer");
    }

    private static Cell callCost(CallCosts costs) {
        return !costs.isRepresentative()
                ? Cell.MISSING
                : Cell.duration(costs.perCallNanos())
                        .withHint(Units.count(costs.all().count(), "call") + " timed");
    }

    private static Cell period(@Nullable Period period) {
        return period == null
                ? Cell.MISSING
                : Cell.duration(period.realNanos())
                        .withDetail("asked for " + Units.duration(period.askedNanos()))
                        .withHint(
                                period.fixedRate() ? "fixed rate" : "fixed delay, which counts from the end of a run");
    }

    /** A task that merely happened to be running when the process froze, say, is not to blame. */
    private static Cell blocker(LateFire fire) {
        boolean mattered = fire.causes().nanos(Cause.BUSY_WORKER) >= BLAMED_FROM * fire.skewNanos();
        return fire.blockedBy() != null && mattered ? Cell.code(fire.blockedBy()) : Cell.MISSING;
    }

    private static Cell depth(Figures figures) {
        long cancelled = figures.queue().peakCancelled();
        return Cell.count(figures.queue().peak())
                .withDetail(cancelled == 0 ? "" : Units.count(cancelled) + " cancelled");
    }
}
