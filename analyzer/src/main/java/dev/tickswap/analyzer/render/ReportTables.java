package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Cascades;
import dev.tickswap.analyzer.analysis.Causes;
import dev.tickswap.analyzer.analysis.Distribution;
import dev.tickswap.analyzer.analysis.Figures;
import dev.tickswap.analyzer.analysis.Jvm;
import dev.tickswap.analyzer.analysis.LateFire;
import dev.tickswap.analyzer.analysis.SchedulerSummary;
import dev.tickswap.analyzer.analysis.TaskSummary;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Grid;
import dev.tickswap.analyzer.html.Grid.Cell;
import dev.tickswap.analyzer.html.Share;
import dev.tickswap.analyzer.html.Tone;
import dev.tickswap.analyzer.recording.Setup;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The tables of a report's page. Each is left out when it would have no row. */
final class ReportTables {
    private record Task(SchedulerSummary scheduler, TaskSummary summary) {}

    private ReportTables() {}

    static List<Block> schedulers(Analysis analysis) {
        return new Columns<>(analysis.schedulers())
                .names("Scheduler", ReportTables::name)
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
                .duration("Cascade time", one -> one.figures().cascade().totalNanos())
                .table(
                        "Each scheduler"
                                + (analysis.overall().estimated() ? "; percentiles and causes are estimates" : ""),
                        "Busiest first.");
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
                .table(
                        "Each task" + (analysis.overall().estimated() ? "; all but failures are estimates" : ""),
                        "Greatest skew first.");
    }

    static List<Block> worstFires(Analysis analysis) {
        boolean fleet = analysis.jvms().size() > 1;
        List<LateFire> fires = analysis.overall().worstFires();
        return new Columns<>(fires)
                .names("Task", fire -> code(fire.task()))
                .names("Scheduler", fire -> Cell.of(fire.scheduler()))
                .names("JVM", fire -> fleet ? Cell.of(fire.host()) : Cell.noText())
                .add(Grid.Column.moments("At"), fire -> Cell.duration(fire.offsetNanos()))
                .duration("Skew", LateFire::skewNanos)
                .names("Main cause", fire -> cause(fire.causes()))
                .names("Behind", fire -> fire.blockedBy() == null ? Cell.noText() : code(fire.blockedBy()))
                .table(
                        "The worst "
                                + Units.count(fires.size(), analysis.overall().estimated() ? "recorded fire" : "fire"),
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

    private static Cell engine(SchedulerSummary scheduler) {
        Setup setup = scheduler.setup();
        Cell engine = Cell.of(setup.engine());
        if (!setup.gotRequestedEngine()) {
            String reason = setup.engineReason();
            return engine.withTone(Tone.WARNING)
                    .withDetail("not " + setup.requestedEngine() + (reason == null ? "" : ": " + reason));
        }
        return engine;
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
        String share = Units.percent((double) causes.nanos(causes.main()), (double) causes.totalNanos());
        List<Share> shares = ReportCharts.shares(causes);
        return Cell.of(causes.main().label() + " " + share)
                .withBar(shares)
                .withHint(shares.stream().map(Share::label).collect(Collectors.joining(", ")));
    }
}
