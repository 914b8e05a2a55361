package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.jvm.Unseen;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A report on one screen: the diagnosis, the findings, what is unseen, and a table of the schedulers.
 *
 * <p>It starts from the least that is of use, and lets each part grow in turn, the most telling first, for as long as
 * the whole still fits. So a quiet server gets its whole table, and one in trouble gets its findings.
 */
public final class ReportScreen {
    static final int LINES = 40;

    private static final String INDENT = FiguresText.INDENT;

    private final Report report;
    private final Analysis analysis;
    private final List<Finding> findings;
    private final List<String> noEffect;
    private final SchedulerTable table;
    private final Map<Part, Integer> shown = new EnumMap<>(Part.class);

    /** What there can be more or less of. */
    private enum Part {
        WARNINGS,
        FINDINGS,
        /** The findings that have their message and advice, not only a headline. */
        DETAILS,
        /** 1 if what is unseen comes with its evidence. */
        EVIDENCE,
        NO_EFFECT,
        ROWS
    }

    private ReportScreen(Report report) {
        this.report = report;
        this.analysis = report.analysis();
        this.findings = varied(report.findings());
        this.noEffect = analysis.jvms().stream()
                .flatMap(jvm -> jvm.noEffect().stream())
                .distinct()
                .toList();
        this.table = new SchedulerTable(report);
    }

    public static String render(Report report) {
        return new ReportScreen(report).fit();
    }

    /** Gravest first, but one of each rule before a second of any, so that a common fault cannot hide a rare one. */
    private static List<Finding> varied(List<Finding> gravestFirst) {
        record Ranked(Finding finding, int inRule) {}
        Map<String, Integer> seen = new HashMap<>();
        List<Ranked> ranked = new ArrayList<>();
        gravestFirst.forEach(finding -> ranked.add(new Ranked(finding, seen.merge(finding.rule(), 1, Integer::sum))));
        ranked.sort(Comparator.comparing((Ranked one) -> one.finding.severity() == Severity.INFO)
                .thenComparingInt(Ranked::inRule));
        return ranked.stream().map(Ranked::finding).toList();
    }

    private String fit() {
        int alarms = (int) findings.stream()
                .filter(finding -> finding.severity() != Severity.INFO)
                .count();
        int rules = (int)
                findings.stream().limit(alarms).map(Finding::rule).distinct().count();
        shown.putAll(Map.of(
                Part.WARNINGS,
                1,
                Part.FINDINGS,
                1,
                Part.DETAILS,
                0,
                Part.EVIDENCE,
                0,
                Part.NO_EFFECT,
                0,
                Part.ROWS,
                2));
        grow(Part.FINDINGS, rules);
        grow(Part.NO_EFFECT, 1);
        grow(Part.DETAILS, Math.min(rules, 1));
        grow(Part.ROWS, 4);
        grow(Part.WARNINGS, 2);
        grow(Part.EVIDENCE, 1);
        grow(Part.DETAILS, Math.min(rules, shown(Part.FINDINGS)));
        grow(Part.FINDINGS, Math.min(alarms, 8));
        grow(Part.ROWS, 8);
        grow(Part.DETAILS, Math.min(alarms, shown(Part.FINDINGS)));
        grow(Part.FINDINGS, findings.size());
        grow(Part.NO_EFFECT, noEffect.size());
        grow(Part.WARNINGS, report.warnings().size());
        grow(Part.ROWS, 12);
        grow(Part.DETAILS, shown(Part.FINDINGS));
        grow(Part.ROWS, table.size());
        return text();
    }

    /** From the most down, since showing all of a list saves the line that says how many more there are. */
    private void grow(Part part, int most) {
        int least = shown(part);
        for (int amount = Math.min(most, LINES); amount > least; amount--) {
            shown.put(part, amount);
            if (text().lines().count() <= LINES) {
                return;
            }
        }
        shown.put(part, least);
    }

    private int shown(Part part) {
        return shown.getOrDefault(part, 0);
    }

    private String text() {
        return Terminal.blocks(
                ReportHeader.title(report) + warnings(),
                Terminal.paragraphs("", report.diagnosis()),
                findings(),
                unseen() + noEffect(),
                table.render(shown(Part.ROWS)) + footer());
    }

    private String warnings() {
        return some("Warning: ", report.warnings(), Part.WARNINGS);
    }

    private String noEffect() {
        return some("Note: ", noEffect, Part.NO_EFFECT);
    }

    private String some(String lead, List<String> sentences, Part part) {
        StringBuilder out = new StringBuilder();
        int count = Math.min(shown(part), sentences.size());
        for (int i = 0; i < count; i++) {
            int left = i == count - 1 ? sentences.size() - count : 0;
            out.append(Terminal.paragraph(lead, sentences.get(i) + (left > 0 ? " (and " + left + " more)" : "")));
        }
        return out.toString();
    }

    private String findings() {
        StringBuilder out = new StringBuilder();
        int count = Math.min(shown(Part.FINDINGS), findings.size());
        for (int i = 0; i < count; i++) {
            Finding finding = findings.get(i);
            out.append(i < shown(Part.DETAILS) ? FindingText.brief(finding) : FindingText.headline(finding));
        }
        if (count < findings.size()) {
            List<Finding> rest = findings.subList(count, findings.size());
            Severity gravest = rest.stream()
                    .map(Finding::severity)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            out.append(Terminal.paragraph(
                    "... and " + Units.count(rest.size(), "more finding") + ", up to " + gravest.label()));
        }
        return out.toString();
    }

    private String unseen() {
        List<Unseen> unseen = analysis.unseen();
        String lead = "Unseen: ";
        if (unseen.isEmpty()) {
            return analysis.jvms().stream().anyMatch(Jvm::isFormat1)
                    ? Terminal.paragraph(lead, ReportHeader.FORMAT_1)
                    : "";
        }
        if (shown(Part.EVIDENCE) == 0) {
            return Terminal.paragraph(lead, unseen.stream().map(Unseen::name).collect(Collectors.joining("; ")));
        }
        return Terminal.paragraph(
                lead,
                unseen.stream()
                        .map(one -> one.name() + " (" + one.evidence() + ")")
                        .collect(Collectors.joining("; ")));
    }

    private String footer() {
        return Terminal.paragraph(
                INDENT,
                (analysis.allKinds().estimated() ? Cells.ABOUT + " is an estimate from a sample. " : "")
                        + "Add --full for the tasks, the worst fires and all other details.");
    }
}
