package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.compare.Comparison.SiteTable;
import dev.tickswap.analyzer.compare.Comparison.Table;
import dev.tickswap.analyzer.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What speaks against a piece of advice: the regressions that were shown, and the changes that noise may hide. */
final class Risks {
    private static final double LARGE_GAIN = 0.75;
    private static final double LARGE_LOSS = 1 / LARGE_GAIN;

    /** A maximum, the pauses and a single scheduler vary more, so only a doubling is worth a mention there. */
    private static final double DOUBLING = 2;

    private static final Set<Metric> ERRATIC = Set.of(Metric.SKEW_MAX, Metric.GC_PAUSE);

    private final Table overall;
    private final List<SiteTable> sites;

    /** A row of a candidate. {@code site} is null for the overall table. */
    record Rise(Arm arm, Contrast row, @Nullable SiteTable site) {
        /** As {@code skew.p99 67.0-fold in the scheduler from App.main:1}. */
        String text() {
            return Changes.amount(row) + place();
        }

        private String place() {
            return site == null ? "" : " in " + Changes.scheduler(site);
        }

        private double ratio() {
            return row.asRatio(row.estimate().value());
        }
    }

    Risks(Table overall, List<SiteTable> sites) {
        this.overall = overall;
        this.sites = sites;
    }

    /** The greatest loss that counts, overall or at any site. */
    Optional<Rise> largestLoss(List<Arm> arms) {
        return largest(
                rows(arms).filter(rise -> rise.row().counts() && rise.row().verdict() == Verdict.WORSE));
    }

    /** For when the runs are too few for any verdict: the greatest overall rise, if it is a doubling or more. */
    Optional<Rise> largestUnprovenRise(List<Arm> arms) {
        return largest(rows(arms)
                .filter(rise ->
                        rise.site() == null && rise.row().metric().decidesAdvice() && rise.ratio() >= DOUBLING));
    }

    /** Sentences on the large losses that this arm could have although none was shown. */
    List<String> openLosses(Arm arm) {
        List<Rise> open = rows(List.of(arm))
                .filter(rise -> rise.row()
                        .leavesOpen(
                                rise.site() != null
                                                || ERRATIC.contains(rise.row().metric())
                                        ? DOUBLING
                                        : LARGE_LOSS))
                .toList();
        List<Metric> everywhere = open.stream()
                .filter(rise -> rise.site() == null)
                .map(rise -> rise.row().metric())
                .toList();
        Stream<Rise> atOneSite = open.stream()
                .filter(rise -> !everywhere.contains(rise.row().metric()))
                .limit(1);
        List<String> ranges = Stream.concat(open.stream().filter(rise -> rise.site() == null), atOneSite)
                .map(rise -> Changes.range(rise.row()) + rise.place())
                .toList();
        List<String> sentences = new ArrayList<>();
        if (!ranges.isEmpty()) {
            sentences.add("The figures are too noisy to rule out a large loss in " + Names.joined(ranges) + ".");
        }
        sites.stream()
                .filter(site -> site.table().lacksRuns() && !overall.lacksRuns())
                .findFirst()
                .ifPresent(site -> sentences.add("A loss in a single scheduler could not be seen, as that takes "
                        + site.table().runsNeeded() + (arm.sliced() ? " slices" : " runs") + " with it in each arm."));
        return sentences;
    }

    /** A clause on the large gains that these rows leave open; empty if there is none. */
    static String openGains(List<Contrast> rows) {
        List<String> ranges = Metric.inReadingOrder().stream()
                .filter(metric -> !ERRATIC.contains(metric))
                .flatMap(metric -> rows.stream()
                        .filter(row -> row.metric() == metric
                                && row.estimate().scale() == Estimate.Scale.RATIO
                                && row.leavesOpen(LARGE_GAIN))
                        .limit(1))
                .map(Changes::range)
                .toList();
        return ranges.isEmpty()
                ? ""
                : ", though the figures are too noisy to rule out a large one in " + Names.joined(ranges);
    }

    /** Of equals the first, so that a lone site does not stand in for the overall table that it repeats. */
    private static Optional<Rise> largest(Stream<Rise> rises) {
        return rises.sorted(Comparator.comparingDouble(Rise::ratio).reversed()).findFirst();
    }

    private Stream<Rise> rows(List<Arm> arms) {
        return Stream.concat(rows(arms, overall, null), sites.stream().flatMap(site -> rows(arms, site.table(), site)));
    }

    private static Stream<Rise> rows(List<Arm> arms, Table table, @Nullable SiteTable site) {
        return arms.stream().flatMap(arm -> table.of(arm).map(row -> new Rise(arm, row, site)));
    }
}
