package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Analyzer;
import dev.tickswap.analyzer.analysis.Focus;
import dev.tickswap.analyzer.analysis.Renaming;
import dev.tickswap.analyzer.recording.Recordings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that {@code report} shows, in any format.
 *
 * @param diagnosis a few sentences: what was how late behind what, and whether another engine would help
 * @param findings one for each incident, gravest first, with its consequences under it
 * @param warnings the analysis's own, after those about files that were left out
 * @param ungrouped each finding by itself, with its own severity
 */
public record Report(
        Analysis analysis,
        List<String> diagnosis,
        List<Finding> findings,
        List<String> warnings,
        Coverage coverage,
        List<Finding> ungrouped) {
    /** So many JVMs' analyses are held before they are merged into one. */
    private static final int MERGE_BATCH = 16;

    /** The findings and their consequences alike. Gates look at these. */
    public List<Finding> everyFinding() {
        return findings.stream()
                .flatMap(finding -> Stream.concat(Stream.of(finding), finding.consequences().stream()))
                .toList();
    }

    /** The same without some findings, and without what those led to. The diagnosis stays as it is. */
    public Report without(Predicate<Finding> ignored) {
        Set<Finding.Key> dropped = everyFinding().stream()
                .filter(ignored)
                .flatMap(finding -> Stream.concat(Stream.of(finding), finding.consequences().stream()))
                .map(Finding::key)
                .collect(Collectors.toSet());
        return only(finding -> !dropped.contains(finding.key()));
    }

    /** The same with only some of the {@link #ungrouped} findings, grouped among themselves. */
    public Report only(Predicate<Finding> wanted) {
        List<Finding> kept = ungrouped.stream().filter(wanted).toList();
        return new Report(analysis, diagnosis, Findings.incidents(kept), warnings, coverage, kept);
    }

    /** The entries of JSON's list: the findings, and the consequences that scripts have always found beside them. */
    public List<Finding> listedFindings() {
        return Findings.listed(findings);
    }

    /** The report on the analysis of one JVM. */
    public static Report of(Analysis analysis) {
        Findings findings = new Findings();
        findings.check(analysis.forRules());
        return of(analysis, findings, List.of());
    }

    /** Like {@link #read(Recordings, Focus, LongConsumer)}, of every scheduler and task. */
    public static Report read(Recordings recordings, LongConsumer progress) {
        return read(recordings, Focus.ALL, progress);
    }

    /**
     * Reads the recordings of one JVM or of a fleet.
     *
     * @param progress told how many more bytes have been read, from any thread
     * @throws UnusableInputException if none of them can be used, or the focus matches nothing in them
     */
    public static Report read(Recordings recordings, Focus focus, LongConsumer progress) {
        Findings findings = new Findings();
        List<Analysis> parts = new ArrayList<>();
        List<String> problems = Analyzer.each(recordings.all(), focus, progress, analysis -> {
            Renaming renaming = matchesNothing(analysis) ? Renaming.NONE : findings.check(analysis.forRules());
            if (parts.size() == MERGE_BATCH) {
                Analysis merged = Analysis.merge(parts);
                parts.clear();
                parts.add(merged);
            }
            parts.add(renaming.of(analysis));
        });
        if (parts.isEmpty()) {
            throw Recordings.noneUsable(problems);
        }
        List<String> leftOut = new ArrayList<>(recordings.warnings());
        problems.forEach(problem -> leftOut.add(problem + " (left out)"));
        return of(parts.size() == 1 ? parts.get(0) : Analysis.merge(parts), findings, leftOut);
    }

    private static boolean matchesNothing(Analysis analysis) {
        return analysis.focus().narrows() && analysis.schedulers().isEmpty();
    }

    private static Report of(Analysis analysis, Findings found, List<String> aboutFiles) {
        if (matchesNothing(analysis)) {
            throw new UnusableInputException(analysis.alternatives().whyNothingMatches(analysis.focus()));
        }
        List<String> warnings = new ArrayList<>(aboutFiles);
        warnings.addAll(analysis.warnings());
        List<Finding> findings = found.all();
        return new Report(
                analysis.withNotes(found.failureNotes()),
                Diagnosis.of(analysis, findings),
                findings,
                List.copyOf(warnings),
                Coverage.of(analysis, found.unchecked()),
                found.ungrouped());
    }
}
