package dev.tickswap.analyzer.baseline;

import dev.tickswap.analyzer.analysis.Builds;
import dev.tickswap.analyzer.analysis.Renaming;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What changed from one report to another. With one recording a side, it can claim no significance. */
public final class Diff {
    /** The rules whose extent is a sum over the recording, and so grows with its length. */
    static final Set<String> SUMMING_RULES = Set.of(
            "task-failing",
            "rejected-after-shutdown",
            "misfire",
            "rearm-storm",
            "queue-contention",
            "queue-growing",
            "slow-cancel",
            "cascade-heavy");

    /** A rate is not taken from fewer: the same lone failure is ten times as frequent in a tenth of the time. */
    private static final long COUNT_OF_A_RATE = 10;

    private static final Comparator<Finding> MILDEST_FIRST =
            Comparator.comparing(Finding::severity).thenComparingLong(Finding::extent);

    private final Report before;
    private final Report after;
    private final Renaming renaming;
    private final Map<Finding.Key, Finding> earlier = new HashMap<>();
    private final Set<Finding.Key> present = new HashSet<>();

    public Diff(Report before, Report after) {
        this.before = before;
        this.after = after;
        Builds builds = new Builds();
        builds.match(before.analysis());
        renaming = builds.match(after.analysis());
        before.ungrouped().stream()
                .sorted(MILDEST_FIRST)
                .forEachOrdered(finding -> earlier.put(key(finding, Renaming.NONE), finding));
        after.ungrouped().forEach(finding -> present.add(key(finding, renaming)));
    }

    public Report before() {
        return before;
    }

    public Report after() {
        return after;
    }

    /** The report with only the findings that changed so, grouped among themselves. Those gone are the baseline's. */
    public Report with(Change change) {
        return change == Change.GONE
                ? before.only(finding -> !present.contains(key(finding, Renaming.NONE)))
                : after.only(finding -> changeOf(finding) == change);
    }

    /** Whether gates count one of the later report's {@link Report#ungrouped} findings. */
    public boolean isNewOrWorse(Finding finding) {
        return changeOf(finding) != Change.SAME;
    }

    private Change changeOf(Finding finding) {
        Finding old = earlier.get(key(finding, renaming));
        if (old == null) {
            return Change.NEW;
        }
        int graver = finding.severity().compareTo(old.severity());
        return graver > 0 || (graver == 0 && hasDoubled(old, finding)) ? Change.WORSE : Change.SAME;
    }

    private boolean hasDoubled(Finding old, Finding finding) {
        double ratio = (double) finding.extent() / Math.max(1, old.extent());
        if (!SUMMING_RULES.contains(finding.rule())) {
            return ratio >= 2;
        }
        return ratio / lengthRatio() >= 2 && (ratio >= 2 || finding.extent() >= COUNT_OF_A_RATE);
    }

    private double lengthRatio() {
        return (double) Math.max(1, after.analysis().durationNanos())
                / Math.max(1, before.analysis().durationNanos());
    }

    private static Finding.Key key(Finding finding, Renaming renaming) {
        String name = finding.scheduler();
        String subject = finding.subject().replace(" " + name + " ", " " + Builds.unnumbered(name) + " ");
        return new Finding.Key(finding.rule(), renaming.of(subject));
    }

    /** Those that appeared, vanished or changed much; the greatest change first. */
    public List<Shift> schedulers() {
        return Shift.between(
                Shift.schedulers(before.analysis(), Renaming.NONE), Shift.schedulers(after.analysis(), renaming));
    }

    /** As {@link #schedulers}. */
    public List<Shift> tasks() {
        return Shift.between(Shift.tasks(before.analysis(), Renaming.NONE), Shift.tasks(after.analysis(), renaming));
    }

    /** What a reader needs in order to take the changes rightly. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(
                List.of("This describes two reports and claims no significance: load and chance change figures too."));
        if (lengthRatio() >= 2 || lengthRatio() <= 0.5) {
            notes.add("The baseline covers %s and this report %s, so a rare task or fault may show on one side only."
                    .formatted(
                            Units.duration(before.analysis().durationNanos()),
                            Units.duration(after.analysis().durationNanos())));
        }
        unchecked(before, after, "The baseline lacks the events for %s, so such a finding counts as new.")
                .forEach(notes::add);
        unchecked(after, before, "This report lacks the events for %s, so such a finding counts as gone.")
                .forEach(notes::add);
        return notes;
    }

    private static Stream<String> unchecked(Report lacking, Report other, String sentence) {
        List<String> rules = lacking.coverage().uncheckedRules().stream()
                .filter(rule -> other.ungrouped().stream()
                        .anyMatch(finding -> finding.rule().equals(rule)))
                .toList();
        return rules.isEmpty() ? Stream.empty() : Stream.of(sentence.formatted(String.join(", ", rules)));
    }

    /** The baseline's, each saying so. */
    public List<String> warnings() {
        return before.warnings().stream()
                .map(warning -> "in the baseline, " + warning)
                .toList();
    }

    /** Those of the later report, and then its own. */
    public List<String> allWarnings() {
        return Sums.all(List.of(after().warnings(), warnings()), some -> some);
    }
}
