package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.queue.Cascades;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Block.Tile;
import dev.tickswap.analyzer.html.Grid;
import dev.tickswap.analyzer.html.Page;
import dev.tickswap.analyzer.html.Page.Section;
import dev.tickswap.analyzer.table.Tone;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** A report as a page: the findings, then the charts and tables that bear them out. It computes no figure itself. */
public final class ReportPage {
    private static final String SEPARATOR = " \u00b7 ";

    private ReportPage() {}

    public static String render(Report report) {
        return render(report, new Section(""));
    }

    static String render(Report report, Section first) {
        Analysis analysis = report.analysis();
        ReportTables tables = new ReportTables(analysis);
        List<Section> sections = List.of(
                first,
                new Section("Findings", findings(report)),
                new Section("Skew", ReportCharts.skew(analysis)),
                new Section("Queues", new TimeCharts(analysis).queues()),
                new Section("Cascades", cascades(analysis.allKinds().cascade())),
                new Section(
                        "JVMs",
                        analysis.jvms().size() == 1
                                ? List.of()
                                : Grid.of("Each JVM", "Worst p99 first.", tables.jvms(Integer.MAX_VALUE))),
                new Section("Schedulers", schedulers(analysis, tables)),
                new Section("Changes", changes(analysis, tables)),
                new Section("Tasks", tasks(analysis, tables)),
                new Section(
                        "Waiting",
                        Grid.of(
                                "Tasks that were still waiting; counts with " + Cells.ABOUT
                                        + " are from a sample of the queue, which can miss a rare task",
                                "By scheduler, periodic tasks first.",
                                tables.waitingTasks())),
                new Section("Worst fires", worstFires(analysis.allKinds(), tables)));
        List<Jvm> jvms = analysis.jvms();
        return new Page(
                        jvms.size() == 1 ? jvms.get(0).source() : Units.count(jvms.size(), "JVM"),
                        subtitle(analysis)
                                + (analysis.focus().narrows()
                                        ? SEPARATOR + "only " + analysis.focus().describe()
                                        : ""),
                        sections)
                .html();
    }

    private static String subtitle(Analysis analysis) {
        String duration = Units.duration(analysis.durationNanos());
        if (analysis.jvms().size() > 1) {
            return "Up to " + duration + " of each. "
                    + (analysis.timeline().stream()
                                    .allMatch(slice -> slice.timeNanos().isPresent())
                            ? "Times are in "
                                    + Clock.zone(analysis.jvms().get(0).span().fromNanos())
                                    + ", by each host's own clock."
                            : "They are from different times, so the charts lay them over each other, each from its own start.");
        }
        Jvm jvm = analysis.jvms().get(0);
        List<String> facts = new ArrayList<>(List.of(
                duration + " from " + Clock.moment(jvm.span().fromNanos()),
                jvm.label(),
                "Java " + jvm.javaVersion(),
                jvm.collector(),
                jvm.options()));
        facts.removeIf(fact -> fact.isEmpty() || fact.equals(Event.UNKNOWN));
        return String.join(SEPARATOR, facts);
    }

    private static List<Block> findings(Report report) {
        Analysis analysis = report.analysis();
        List<Block> blocks = new ArrayList<>(List.of(
                new Block.Lead(
                        report.diagnosis(),
                        report.findings().stream()
                                .filter(finding -> finding.severity() != Severity.INFO)
                                .findFirst()
                                .map(Finding::advice)
                                .orElse("")),
                new Block.Notes(List.of(report.coverage().statement())),
                Block.Cards.ofWarnings(report.warnings()),
                new Block.Cards(report.findings().stream().map(ReportPage::card).toList())));
        if (!analysis.unseen().isEmpty()) {
            blocks.add(new Block.Terms(
                    "Timers that are in use, but not in this recording",
                    analysis.unseen().stream()
                            .map(unseen -> new Block.Term(unseen.name(), Tone.WARNING, unseen.evidence()))
                            .toList()));
        }
        blocks.add(tiles(analysis));
        if (!analysis.focus().narrows() && !analysis.schedulers().stream().allMatch(SchedulerSummary::swappable)) {
            blocks.add(
                    new Block.Notes(
                            List.of(
                                    "This page covers every kind of scheduler. Executors and Timers made "
                                            + Units.percent(analysis.swappableShare(), 1)
                                            + " of the adds, fires and cancels. An engine can change only those, and the JSON's totals count only those.")));
        }
        blocks.add(new Block.Notes(analysis.notes()));
        return blocks;
    }

    public static Block.Card card(Finding finding) {
        Tone tone = switch (finding.severity()) {
            case INFO -> Tone.INFO;
            case WARNING -> Tone.WARNING;
            case CRITICAL -> Tone.BAD;
        };
        return new Block.Card(
                tone,
                finding.severity().label(),
                finding.rule(),
                finding.scheduler(),
                finding.message() + FindingText.seen(finding, true),
                finding.advice(),
                finding.consequences().stream()
                        .map(effect -> new Block.Consequence(
                                effect.rule(),
                                effect.message()
                                        + (effect.advice().equals(finding.advice()) ? "" : " " + effect.advice())))
                        .toList(),
                finding.stack());
    }

    private static Block tiles(Analysis analysis) {
        Figures overall = analysis.allKinds();
        List<Tile> tiles = new ArrayList<>(List.of(
                total("Added", overall, Totals::added),
                total("Fired", overall, Totals::fired),
                total("Cancelled", overall, Totals::cancelled)));
        if (overall.skew().count() > 0) {
            String estimated = overall.estimated() ? "estimated" : "";
            tiles.add(new Tile("Skew p50", Units.duration(overall.skew().p50Nanos()), estimated));
            tiles.add(new Tile("Skew p99", Units.duration(overall.skew().p99Nanos()), estimated));
            tiles.add(new Tile("Skew max", Units.duration(overall.skew().maxNanos()), ""));
        }
        tiles.add(new Tile("Deepest queue", Units.count(overall.queue().peak()), ""));
        tiles.add(new Tile(
                "Cascade time",
                Units.duration(overall.cascade().totalNanos()),
                overall.cascade().moved() == 0 ? "" : Units.decimal(overall.movesPerTimer()) + " moves per timer"));
        tiles.add(new Tile(
                "JVM pauses",
                Units.duration(analysis.pauses().totalNanos()),
                analysis.pauses().longestNanos() == 0
                        ? ""
                        : "longest " + Units.duration(analysis.pauses().longestNanos())));
        if (analysis.stalls().count() > 0) {
            tiles.add(new Tile(
                    "Process stalls",
                    Units.duration(analysis.stalls().totalNanos()),
                    "longest " + Units.duration(analysis.stalls().longestNanos())));
        }
        if (overall.callCost().isRepresentative()) {
            tiles.add(
                    new Tile("Call cost", Units.duration(overall.callCost().perCallNanos()), "per schedule or cancel"));
        }
        return new Block.Tiles(tiles);
    }

    private static Tile total(String label, Figures figures, ToLongFunction<Totals> total) {
        long earlier = total.applyAsLong(figures.beforeRecording());
        return new Tile(
                label,
                Units.count(total.applyAsLong(figures.totals())),
                earlier == 0 ? "" : Units.count(earlier) + " before the recording");
    }

    private static List<Block> cascades(Cascades cascades) {
        String title = "Each level that timers left; a batch took %s at p50 and %s at p99"
                .formatted(
                        Units.duration(cascades.time().p50Nanos()),
                        Units.duration(cascades.time().p99Nanos()));
        return Grid.of(title, "Finest level first.", ReportTables.cascades(cascades));
    }

    private static List<Block> schedulers(Analysis analysis, ReportTables tables) {
        List<Entry> entries = analysis.schedulers().stream().flatMap(Entry::of).toList();
        String each = entries.size() > analysis.schedulers().size() ? ", on each engine that it had" : "";
        return Grid.of("Each scheduler" + each + estimates(analysis), "Busiest first.", tables.schedulers(entries));
    }

    private static List<Block> changes(Analysis analysis, ReportTables tables) {
        int kept = SchedulerSummary.CHANGES_KEPT;
        boolean cut =
                analysis.schedulers().stream().anyMatch(one -> one.changes().size() == kept);
        String title = cut ? "The last " + kept + " changes of each scheduler" : "Each change of engine or options";
        return Grid.of(title, "Earliest first.", tables.engineChanges());
    }

    private static List<Block> tasks(Analysis analysis, ReportTables tables) {
        List<ReportTables.Task> tasks = analysis.schedulers().stream()
                .flatMap(ReportTables.Task::of)
                .sorted(Comparator.comparingLong(task -> -task.summary().skew().maxNanos()))
                .toList();
        return Grid.of("Each task" + estimates(analysis), "Greatest skew first.", tables.tasks(tasks));
    }

    private static List<Block> worstFires(Figures all, ReportTables tables) {
        String title = "The worst " + Units.count(all.worstFires().size(), all.estimated() ? "recorded fire" : "fire");
        return Grid.of(title, "Greatest skew first.", tables.worstFires(Integer.MAX_VALUE));
    }

    private static String estimates(Analysis analysis) {
        return analysis.allKinds().estimated() ? "; causes and figures with " + Cells.ABOUT + " are estimates" : "";
    }
}
