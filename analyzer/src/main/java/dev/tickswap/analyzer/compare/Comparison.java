package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.text.Reach;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every candidate against the baseline, which is the first arm.
 *
 * @param sites busiest first
 * @param advice a sentence with the decision, and then what speaks against it
 * @param options the agent options to copy, if the advice names a candidate and its options are known
 * @param onlyFor the schedulers that the advice is for, unless it is for all
 */
public record Comparison(
        List<Arm> arms,
        Table overall,
        List<SiteTable> sites,
        List<String> warnings,
        String advice,
        @Nullable String options,
        @Nullable SiteTable onlyFor) {
    /** Contrasts by metric and then by candidate, and the runs in each arm that their verdicts need. */
    public record Table(List<Contrast> contrasts, int runsNeeded) {
        /** Empty if one of the two arms has no figure for the metric. */
        public Optional<Contrast> find(Metric metric, Arm candidate) {
            return contrasts.stream()
                    .filter(contrast ->
                            contrast.metric() == metric && contrast.candidate().equals(candidate.label()))
                    .findFirst();
        }

        /** One candidate's contrasts, in reading order. */
        Stream<Contrast> of(Arm candidate) {
            return Metric.inReadingOrder().stream().flatMap(metric -> find(metric, candidate).stream());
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

    /** What one sample is called. */
    public String unit() {
        return baseline().sliced() ? "slice" : "run";
    }

    /** Sentences on how to read the ratios and the verdicts. */
    public List<String> method() {
        return List.of(
                "A ratio is the median over all pairs of a candidate's " + unit() + " and a baseline's"
                        + (baseline().sliced() ? " that were shuffled together" : "")
                        + ", so it can differ from the ratio of the medians.",
                "no-difference means that the interval includes no change: a difference was not shown, and one"
                        + " as large as the interval allows is still possible.");
    }

    /** Sentences on what the figures cover. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        arms.stream().filter(arm -> !arm.agentless()).findFirst().ifPresent(arm -> {
            Set<String> unseen = new TreeSet<>();
            arms.forEach(any -> unseen.addAll(any.all(Run.Conditions::unseen)));
            notes.add(Reach.sentence(arm.typical(Run.Work::operations), arm.typical(Run.Work::elsewhere), unseen));
        });
        if (baseline().sliced()) {
            notes.add("Each figure comes from slices of "
                    + Units.duration(baseline().typical(Run.Work::lengthNanos))
                    + " in one JVM, so what takes longer than that to build up or come round may be missed.");
        }
        Set<String> samples = new TreeSet<>();
        arms.forEach(arm -> samples.addAll(arm.all(Run.Conditions::sampling)));
        samples.remove("sample=1");
        if (!samples.isEmpty()) {
            notes.add("Skew comes from a sample of the timers (" + String.join(", ", samples)
                    + "), so it is an estimate. The counts are exact.");
        }
        if (arms.stream().anyMatch(Arm::agentless)) {
            notes.add("cpu, gc.pause and elapsed are measured from outside the JVMs, in the same way for every arm."
                    + " Only they can be compared with none, and they include the cost of recording."
                    + " Starting a recording is dear; ab --warmup leaves that out.");
        }
        return notes;
    }

    /** Whether the runs had one creation site between them, whose table then repeats the overall one. */
    public boolean hasOneSite() {
        return sites.size() == 1
                && arms.stream()
                                .flatMap(arm -> arm.runs().stream())
                                .flatMap(run -> run.sites().keySet().stream())
                                .distinct()
                                .count()
                        == 1;
    }

    /** The overall contrasts, then each site's. */
    public Stream<Contrast> allContrasts() {
        return Stream.concat(Stream.of(overall), sites.stream().map(SiteTable::table))
                .flatMap(table -> table.contrasts().stream());
    }
}
