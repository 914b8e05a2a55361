package dev.tickswap.analyzer.render;

import static java.util.Objects.requireNonNullElse;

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
import dev.tickswap.analyzer.html.Tone;
import dev.tickswap.analyzer.recording.Setup;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The tables of a report's page. Each is left out when it would have no row. */
final class ReportTables {
    /** A table's heading, and how it reads an item. */
    private record Column<T>(String heading, Function<T, Cell> cell) {}

    private record Task(SchedulerSummary scheduler, TaskSummary summary) {}

    private ReportTables() {}

    static List<Block> schedulers(Analysis analysis) {
        return table(
                "Busiest first" + (analysis.overall().estimated() ? "; percentiles and causes are estimates" : ""),
                analysis.schedulers(),
                List.of(
                        new Column<>("Scheduler", ReportTables::name),
                        new Column<>("Engine", ReportTables::engine),
                        count("Added", one -> one.figures().totals().added()),
                        count("Fired", one -> one.figures().totals().fired()),
                        count("Cancelled", one -> one.figures().totals().cancelled()),
                        figure("Skew p50", one -> one.figures().skew(), Distribution::p50Nanos),
                        figure("Skew p99", one -> one.figures().skew(), Distribution::p99Nanos),
                        figure("Skew max", one -> one.figures().skew(), Distribution::maxNanos),
                        new Column<>("Main cause", one -> cause(one.figures().causes())),
                        figure("Run p99", one -> one.figures().run(), Distribution::p99Nanos),
                        new Column<>("Peak depth", one -> depth(one.figures())),
                        duration("Cascade time", one -> one.figures().cascade().totalNanos())));
    }

    static List<Block> tasks(Analysis analysis) {
        List<Task> tasks = analysis.schedulers().stream()
                .flatMap(scheduler -> scheduler.tasks().stream().map(task -> new Task(scheduler, task)))
                .sorted(Comparator.comparingLong(task -> -task.summary.skew().maxNanos()))
                .toList();
        return table(
                "Greatest skew first" + (analysis.overall().estimated() ? "; all but failures are estimates" : ""),
                tasks,
                List.of(
                        new Column<>("Task", ReportTables::name),
                        new Column<>("Scheduler", task -> Cell.of(task.scheduler.name())),
                        count("Added", task -> task.summary.added()),
                        count("Fired", task -> task.summary.fired()),
                        count("Cancelled", task -> task.summary.cancelled()),
                        count("Failed", task -> task.summary.failed()),
                        figure("Skew p50", task -> task.summary.skew(), Distribution::p50Nanos),
                        figure("Skew p99", task -> task.summary.skew(), Distribution::p99Nanos),
                        figure("Skew max", task -> task.summary.skew(), Distribution::maxNanos),
                        new Column<>("Main cause", task -> cause(task.summary.causes())),
                        figure("Run p99", task -> task.summary.run(), Distribution::p99Nanos),
                        figure("Run max", task -> task.summary.run(), Distribution::maxNanos)));
    }

    static List<Block> worstFires(Analysis analysis) {
        boolean fleet = analysis.jvms().size() > 1;
        return table(
                analysis.overall().estimated() ? "Greatest skew first, of the sampled fires" : "Greatest skew first",
                analysis.overall().worstFires(),
                List.of(
                        new Column<>("Task", fire -> code(fire.task())),
                        new Column<>(
                                "Scheduler", fire -> Cell.of(fire.scheduler()).withDetail(fleet ? fire.host() : "")),
                        duration("At", LateFire::offsetNanos),
                        duration("Skew", LateFire::skewNanos),
                        new Column<>("Main cause", fire -> cause(fire.causes())),
                        new Column<>("Behind", fire -> code(requireNonNullElse(fire.blockedBy(), "-")))));
    }

    static List<Block> cascades(Cascades cascades) {
        return table(
                "By the level that timers left; a batch held the lock for %s at p50 and %s at p99"
                        .formatted(
                                Units.duration(cascades.time().p50Nanos()),
                                Units.duration(cascades.time().p99Nanos())),
                cascades.levels(),
                List.of(
                        new Column<>(
                                "From",
                                level -> Cell.of(level.level() == 0 ? "hashed-wheel scans" : "level " + level.level())),
                        count("Batches", Cascades.Level::count),
                        count("Timers moved", Cascades.Level::moved),
                        duration("Total time", Cascades.Level::totalNanos),
                        duration("Longest batch", Cascades.Level::maxNanos)));
    }

    /** One JVM needs no table: the page's heading describes it. */
    static List<Block> jvms(Analysis analysis) {
        List<Jvm> latestFirst = analysis.jvms().stream()
                .sorted(Comparator.comparingLong(jvm -> -jvm.skew().p99Nanos()))
                .toList();
        return table(
                "Worst p99 first",
                latestFirst.size() > 1 ? latestFirst : List.of(),
                List.of(
                        new Column<>("JVM", jvm -> Cell.of(jvm.label()).withDetail(jvm.source())),
                        new Column<>("Java", jvm -> Cell.of(jvm.javaVersion()).withDetail(jvm.collector())),
                        duration("Recorded", Jvm::durationNanos),
                        count("Fired", jvm -> jvm.totals().fired()),
                        figure("Skew p50", Jvm::skew, Distribution::p50Nanos),
                        figure("Skew p99", Jvm::skew, Distribution::p99Nanos),
                        figure("Skew max", Jvm::skew, Distribution::maxNanos),
                        new Column<>(
                                "Cause of the tail", jvm -> cause(jvm.tail().causes())),
                        duration("Pauses", jvm -> jvm.pauses().totalNanos()),
                        duration("CPU", Jvm::cpuNanos)));
    }

    private static <T> List<Block> table(String title, List<T> items, List<Column<T>> columns) {
        if (items.isEmpty()) {
            return List.of();
        }
        return List.of(new Grid(
                title,
                columns.stream().map(Column::heading).toList(),
                items.stream()
                        .map(item -> columns.stream()
                                .map(column -> column.cell().apply(item))
                                .toList())
                        .toList()));
    }

    private static <T> Column<T> count(String heading, ToLongFunction<T> count) {
        return new Column<>(heading, item -> Cell.count(count.applyAsLong(item)));
    }

    private static <T> Column<T> duration(String heading, ToLongFunction<T> nanos) {
        return new Column<>(heading, item -> Cell.duration(nanos.applyAsLong(item)));
    }

    private static <T> Column<T> figure(
            String heading, Function<T, Distribution> values, ToLongFunction<Distribution> figure) {
        return new Column<>(heading, item -> {
            Distribution distribution = values.apply(item);
            long nanos = figure.applyAsLong(distribution);
            // Under sampling, the maximum is known even if no fire was recorded.
            return distribution.count() == 0 && nanos == 0 ? Cell.none() : Cell.duration(nanos);
        });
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
            return Cell.of("-");
        }
        String share = Units.percent((double) causes.nanos(causes.main()), (double) causes.totalNanos());
        return Cell.of(causes.main().label() + " " + share).withBar(ReportCharts.shares(causes));
    }
}
