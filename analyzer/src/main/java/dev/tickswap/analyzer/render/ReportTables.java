package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.queue.CallCosts;
import dev.tickswap.analyzer.analysis.queue.Cascades;
import dev.tickswap.analyzer.analysis.queue.EngineChange;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.task.Period;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Grid;
import dev.tickswap.analyzer.html.Grid.Cell;
import dev.tickswap.analyzer.html.Share;
import dev.tickswap.analyzer.html.Tone;
import dev.tickswap.analyzer.recording.Setup;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables of a report's page. Each is left out when it would have no row. */
final class ReportTables {
    /** The share of a fire's skew from which the task that held its worker is named. */
    private static final double BLAMED_FROM = 0.1;

    private record Task(SchedulerSummary scheduler, TaskSummary summary) {}

    private ReportTables() {}

    static List<Block> schedulers(Analysis analysis) {
        return new Columns<>(analysis.schedulers().stream().flatMap(Entry::of).toList())
                .names("Scheduler", one -> name(one.summary()))
                .names("Engine", ReportTables::engine)
                .count("Added", one -> one.figures().totals().added())
                .count("Fired", one -> one.figures().totals().fired())
                .count("Cancelled", one -> one.figures().totals().cancelled())
                .figure("Skew p50", one -> one.figures().skew(), Distribution::p50Nanos)
                .figure("Skew p99", one -> one.figures().skew(), Distribution::p99Nanos)
                .figure("Skew max", one -> one.figures().skew(), Distribution::maxNanos)
                .names("Main cause", one -> cause(one.figures().causes()))
                .figure("Run p99", one -> one.figures().run(), Distribution::p99Nanos)
                .figures("Peak depth", one -> depth(one.figures()))
                .figures("Cascade time", one -> cascadeTime(one.figures()))
                .figures("Call cost", one -> callCost(one.figures().callCost()))
                .table(
                        (analysis.entries().size() > analysis.schedulers().size()
                                        ? "Each scheduler, on each engine that it had"
                                        : "Each scheduler")
                                + (analysis.allKinds().estimated() ? "; percentiles and causes are estimates" : ""),
                        "Busiest first.");
    }

    static List<Block> engineChanges(Analysis analysis) {
        boolean fleet = analysis.jvms().size() > 1;
        boolean cut =
                analysis.schedulers().stream().anyMatch(one -> one.changes().size() == SchedulerSummary.CHANGES_KEPT);
        return new Columns<>(analysis.engineChanges())
                .names("Scheduler", change -> Cell.of(change.scheduler()))
                .names("JVM", change -> fleet ? Cell.of(change.jvm()) : Cell.noText())
                .add(Grid.Column.moments("At"), change -> Cell.duration(change.offsetNanos()))
                .names("Change", change -> Cell.of(StepNotes.move(change)))
                .names(
                        "Cause",
                        change -> Cell.of(change.cause()).withDetail(Objects.requireNonNullElse(change.reason(), "")))
                .count("Tasks moved", EngineChange::tasks)
                .count("Cancelled tasks freed", EngineChange::dropped)
                .duration("Took", EngineChange::durationNanos)
                .duration("Longest stall", EngineChange::longestStallNanos)
                .table(
                        cut
                                ? "The last " + SchedulerSummary.CHANGES_KEPT + " changes of each scheduler"
                                : "Each change of engine or options",
                        "Earliest first.");
    }

    static List<Block> tasks(Analysis analysis) {
        List<Task> tasks = analysis.schedulers().stream()
                .flatMap(scheduler -> scheduler.tasks().stream().map(task -> new Task(scheduler, task)))
                .sorted(Comparator.comparingLong(task -> -task.summary.skew().maxNanos()))
                .toList();
        return new Columns<>(tasks)
                .names("Task", ReportTables::name)
                .names("Scheduler", task -> Cell.of(task.scheduler.name()))
                .count("Added", task -> task.summary.added())
                .count("Fired", task -> task.summary.fired())
                .count("Cancelled", task -> task.summary.cancelled())
                .count("Failed", task -> task.summary.failed())
                .figure("Skew p50", task -> task.summary.skew(), Distribution::p50Nanos)
                .figure("Skew p99", task -> task.summary.skew(), Distribution::p99Nanos)
                .figure("Skew max", task -> task.summary.skew(), Distribution::maxNanos)
                .names("Main cause", task -> cause(task.summary.causes()))
                .figure("Run p99", task -> task.summary.run(), Distribution::p99Nanos)
                .figure("Run max", task -> task.summary.run(), Distribution::maxNanos)
                .figures("Real period", task -> period(task.summary.period()))
                .table(
                        "Each task"
                                + (analysis.allKinds().estimated()
                                        ? "; counts and percentiles are estimates, but failures are exact"
                                        : ""),
                        "Greatest skew first.");
    }

    static List<Block> worstFires(Analysis analysis) {
        boolean fleet = analysis.jvms().size() > 1;
        List<LateFire> fires = analysis.allKinds().worstFires();
        return new Columns<>(fires)
                .names("Task", fire -> code(fire.task()))
                .names("Scheduler", fire -> Cell.of(fire.scheduler()))
                .names("JVM", fire -> fleet ? Cell.of(fire.jvm()).withDetail(fire.source()) : Cell.noText())
                .add(Grid.Column.moments("At"), fire -> Cell.duration(fire.offsetNanos()))
                .duration("Skew", LateFire::skewNanos)
                .names("Main cause", fire -> cause(fire.causes()))
                .names("Behind", ReportTables::blocker)
                .table(
                        "The worst "
                                + Units.count(fires.size(), analysis.allKinds().estimated() ? "recorded fire" : "fire"),
                        "Greatest skew first.");
    }

    static List<Block> cascades(Cascades cascades) {
        return new Columns<>(cascades.levels())
                .names("From", level -> Cell.of(level.level() == 0 ? "hashed-wheel scans" : "level " + level.level()))
                .count("Batches", Cascades.Level::count)
                .count("Timers moved", Cascades.Level::moved)
                .duration("Total time", Cascades.Level::totalNanos)
                .duration("Longest batch", Cascades.Level::maxNanos)
                .table(
                        "Each level that timers left; a batch took %s at p50 and %s at p99"
                                .formatted(
                                        Units.duration(cascades.time().p50Nanos()),
                                        Units.duration(cascades.time().p99Nanos())),
                        "Finest level first.");
    }

    /** One JVM needs no table: the page's heading describes it. */
    static List<Block> jvms(Analysis analysis) {
        List<Jvm> latestFirst = analysis.jvms().stream()
                .sorted(Comparator.comparingLong(jvm -> -jvm.skew().p99Nanos()))
                .toList();
        return new Columns<Jvm>(latestFirst.size() > 1 ? latestFirst : List.of())
                .names("JVM", jvm -> Cell.of(jvm.label()).withDetail(jvm.source()))
                .names("Java", jvm -> Cell.of(jvm.javaVersion()).withDetail(jvm.collector()))
                .duration("Recorded", Jvm::durationNanos)
                .count("Fired", jvm -> jvm.totals().fired())
                .figure("Skew p50", Jvm::skew, Distribution::p50Nanos)
                .figure("Skew p99", Jvm::skew, Distribution::p99Nanos)
                .figure("Skew max", Jvm::skew, Distribution::maxNanos)
                .names("Cause of the tail", jvm -> cause(jvm.tail().causes()))
                .duration("Pauses", jvm -> jvm.pauses().totalNanos())
                .duration("CPU", Jvm::cpuNanos)
                .table("Each JVM", "Worst p99 first.");
    }

    private static Cell name(SchedulerSummary scheduler) {
        return Cell.of(scheduler.name())
                .withDetail(Units.count(scheduler.instances(), scheduler.kind()) + " made at "
                        + Names.brief(scheduler.createdAt()))
                .withHint(scheduler.createdAt());
    }

    private static Cell name(Task task) {
        String site = task.summary.site();
        Cell name = code(task.summary.name());
        return site == null
                ? name
                : name.withDetail("scheduled at " + Names.brief(site)).withHint(name.hint() + ", scheduled at " + site);
    }

    private static Cell code(String qualifiedName) {
        return Cell.of(Names.brief(qualifiedName)).withHint(qualifiedName);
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
        return costs.calls() == 0
                ? Cell.none()
                : Cell.duration(costs.perCallNanos())
                        .withHint(Units.count(
                                        costs.schedule().count()
                                                + costs.cancel().count(),
                                        "call") + " timed");
    }

    private static Cell period(@Nullable Period period) {
        return period == null
                ? Cell.none()
                : Cell.duration(period.realNanos())
                        .withDetail("asked for " + Units.duration(period.askedNanos()))
                        .withHint(
                                period.fixedRate() ? "fixed rate" : "fixed delay, which counts from the end of a run");
    }

    /** A task that merely happened to be running when the process froze, say, is not to blame. */
    private static Cell blocker(LateFire fire) {
        boolean mattered = fire.causes().nanos(Cause.BUSY_WORKER) >= BLAMED_FROM * fire.skewNanos();
        return fire.blockedBy() != null && mattered ? code(fire.blockedBy()) : Cell.noText();
    }

    private static Cell depth(Figures figures) {
        long cancelled = figures.queue().peakCancelled();
        return Cell.count(figures.queue().peak())
                .withDetail(cancelled == 0 ? "" : Units.count(cancelled) + " cancelled");
    }

    private static Cell cause(Causes causes) {
        if (causes.totalNanos() == 0) {
            return Cell.noText();
        }
        List<Share> shares = ReportCharts.shares(causes);
        return Cell.of(ReportCharts.mainCause(causes))
                .withBar(shares)
                .withHint(shares.stream().map(Share::label).collect(Collectors.joining(", ")));
    }
}
