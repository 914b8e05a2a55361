package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Looks for ways in which arms differ besides their options, any of which could be what a verdict really measures. */
final class Fairness {
    private static final double WORK_TOLERANCE = 0.10;

    /** Starting and stopping a JVM varies by this much, which is over a tenth of a short run. */
    private static final long LENGTH_SLACK_NANOS = 1_000_000_000L;

    private final List<Arm> arms;
    private final List<String> warnings = new ArrayList<>();

    private Fairness(List<Arm> arms) {
        this.arms = arms;
    }

    /** A warning for each such way. */
    static List<String> check(List<Arm> arms) {
        Fairness fairness =
                new Fairness(arms.stream().filter(arm -> !arm.agentless()).toList());
        fairness.arms.stream().skip(1).forEach(fairness::checkWork);
        fairness.checkSame("ran on different JDKs", Run.Conditions::javaVersions);
        fairness.checkSame("ran on different collectors", Run.Conditions::collectors);
        fairness.checkSame("were sampled differently, which changes the cost of recording", Run.Conditions::sampling);
        fairness.arms.forEach(fairness::checkOptions);
        return fairness.warnings;
    }

    private void checkWork(Arm candidate) {
        Arm baseline = arms.get(0);
        List<String> gaps = new ArrayList<>();
        gaps.addAll(gap(candidate, Run.Work::added, 0, count -> Units.count(count, "add")));
        gaps.addAll(gap(candidate, Run.Work::fired, 0, count -> Units.count(count, "fire")));
        gaps.addAll(gap(candidate, Run.Work::cancelled, 0, count -> Units.count(count, "cancel")));
        gaps.addAll(gap(candidate, Run.Work::lengthNanos, LENGTH_SLACK_NANOS, Units::duration));
        if (!gaps.isEmpty()) {
            warnings.add(candidate.label() + " and " + baseline.label() + " did different work: a typical run has "
                    + String.join(", ", gaps));
        }
        if (!Collections.disjoint(baseline.all(Run.Conditions::jvms), candidate.all(Run.Conditions::jvms))) {
            warnings.add(candidate.label() + " and " + baseline.label() + " hold the same recording");
        }
    }

    /** A phrase if the two arms are far apart by this measure, else nothing. */
    private List<String> gap(Arm candidate, ToLongFunction<Run.Work> measure, long slack, LongFunction<String> format) {
        long base = arms.get(0).typical(measure);
        long other = candidate.typical(measure);
        boolean apart =
                Math.abs(other - base) > Math.max((double) slack, WORK_TOLERANCE * (double) Math.max(base, other));
        return apart ? List.of(format.apply(other) + " against " + format.apply(base)) : List.of();
    }

    private void checkSame(String problem, Function<Run.Conditions, Set<String>> part) {
        long kinds = arms.stream()
                .flatMap(arm -> arm.runs().stream())
                .map(run -> part.apply(run.conditions()))
                .filter(values -> !values.isEmpty())
                .distinct()
                .count();
        if (kinds > 1) {
            warnings.add("the runs " + problem + ": "
                    + arms.stream()
                            .map(arm -> arm.label() + " has " + String.join(" and ", arm.all(part)))
                            .collect(Collectors.joining("; ")));
        }
    }

    private void warnOf(String problem, SortedSet<String> cases) {
        if (!cases.isEmpty()) {
            warnings.add(
                    problem + ": " + cases.first() + (cases.size() > 1 ? ", and " + (cases.size() - 1) + " more" : ""));
        }
    }

    private void checkOptions(Arm arm) {
        warnOf(arm.label() + " did not get the engine asked for", arm.all(Run.Conditions::fallbacks));
        warnOf(
                arm.label() + " has runs whose figures mix several engines or policies",
                arm.all(Run.Conditions::swapped));
        SortedSet<String> options = arm.all(Run.Conditions::options);
        if (options.size() > 1) {
            warnings.add(arm.label() + " mixes runs with different agent options: " + String.join(" and ", options));
        }
    }
}
