package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Figures;
import dev.tickswap.analyzer.analysis.Jvm;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Block.Tile;
import dev.tickswap.analyzer.html.Page;
import dev.tickswap.analyzer.html.Page.Section;
import dev.tickswap.analyzer.html.Tone;
import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.recording.Totals;
import dev.tickswap.analyzer.text.Units;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** A report as a page: the findings, then the charts and tables that bear them out. It computes no figure itself. */
public final class ReportPage {
    private ReportPage() {}

    public static String render(Report report) {
        Analysis analysis = report.analysis();
        List<Section> sections = List.of(
                new Section("Findings", findings(report)),
                new Section("Skew", ReportCharts.skew(analysis)),
                new Section("Queues", new TimeCharts(analysis).queues()),
                new Section("Cascades", ReportTables.cascades(analysis.overall().cascade())),
                new Section("JVMs", ReportTables.jvms(analysis)),
                new Section("Schedulers", ReportTables.schedulers(analysis)),
                new Section("Tasks", ReportTables.tasks(analysis)),
                new Section("Worst fires", ReportTables.worstFires(analysis)));
        List<Jvm> jvms = analysis.jvms();
        return new Page(
                        jvms.size() == 1 ? jvms.get(0).source() : Units.count(jvms.size(), "JVM"),
                        subtitle(analysis),
                        sections.stream()
                                .filter(section -> !section.blocks().isEmpty())
                                .toList())
                .html();
    }

    private static String subtitle(Analysis analysis) {
        String duration = Units.duration(analysis.durationNanos());
        if (analysis.jvms().size() > 1) {
            return "Up to " + duration + " of each. The charts lay them over each other, each from its own start.";
        }
        Jvm jvm = analysis.jvms().get(0);
        List<String> facts = new ArrayList<>(List.of(
                duration + " from " + jvm.start().truncatedTo(ChronoUnit.SECONDS),
                jvm.label(),
                "Java " + jvm.javaVersion(),
                jvm.collector(),
                jvm.options()));
        facts.removeIf(fact -> fact.isEmpty() || fact.equals(Event.UNKNOWN));
        return String.join(" \u00b7 ", facts);
    }

    private static List<Block> findings(Report report) {
        return List.of(
                new Block.Lead(report.diagnosis()),
                Block.Cards.ofWarnings(report.warnings()),
                new Block.Cards(report.findings().stream().map(ReportPage::card).toList()),
                tiles(report.analysis()),
                new Block.Notes(report.analysis().notes()));
    }

    private static Block.Card card(Finding finding) {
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
                finding.message(),
                finding.advice(),
                finding.consequences().stream()
                        .map(effect -> new Block.Consequence(effect.rule(), effect.message()))
                        .toList(),
                finding.stack());
    }

    private static Block tiles(Analysis analysis) {
        Figures overall = analysis.overall();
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
        return new Block.Tiles(tiles);
    }

    private static Tile total(String label, Figures figures, ToLongFunction<Totals> total) {
        long earlier = total.applyAsLong(figures.beforeRecording());
        return new Tile(
                label,
                Units.count(total.applyAsLong(figures.totals())),
                earlier == 0 ? "" : Units.count(earlier) + " before the recording");
    }
}
