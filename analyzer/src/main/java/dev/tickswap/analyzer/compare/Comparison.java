package dev.tickswap.analyzer.compare;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Every candidate against the baseline, which is the first arm.
 *
 * @param sites busiest first
 * @param advice one sentence
 */
public record Comparison(List<Arm> arms, Table overall, List<SiteTable> sites, List<String> warnings, String advice) {
    /** Contrasts by metric and then by candidate, and the runs in each arm that their verdicts need. */
    public record Table(List<Contrast> contrasts, int runsNeeded) {
        /** Empty if one of the two arms has no figure for the metric. */
        public Optional<Contrast> find(Metric metric, Arm candidate) {
            return contrasts.stream()
                    .filter(contrast ->
                            contrast.metric() == metric && contrast.candidate().equals(candidate.label()))
                    .findFirst();
        }

        public boolean lacksRuns() {
            return contrasts.stream().anyMatch(contrast -> contrast.verdict() == Verdict.TOO_FEW_RUNS);
        }
    }

    /** The schedulers created at one place in the application. */
    public record SiteTable(String createdAt, String name, Table table) {}

    public Arm baseline() {
        return arms.get(0);
    }

    public List<Arm> candidates() {
        return arms.subList(1, arms.size());
    }

    /** Whether the runs had one creation site between them, whose table then repeats the overall one. */
    public boolean hasOneSite() {
        return sites.size() == 1
                && arms.stream()
                        .flatMap(arm -> arm.runs().stream())
                        .allMatch(run -> Set.of(sites.get(0).createdAt())
                                .containsAll(run.sites().keySet()));
    }

    /** The overall contrasts, then each site's. */
    public Stream<Contrast> allContrasts() {
        return Stream.concat(Stream.of(overall), sites.stream().map(SiteTable::table))
                .flatMap(table -> table.contrasts().stream());
    }
}
