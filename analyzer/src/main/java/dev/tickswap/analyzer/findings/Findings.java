package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Jvm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Runs the rules on each JVM by itself, and joins what several have in common. On merged figures, a hundred JVMs with
 * one pool each would look like a leak, and one JVM's trouble would drown in the others.
 */
public final class Findings {
    /** Among findings of one severity, this is their order in a report. */
    private static final List<Rule> RULES = List.of(
            new TimerDied(),
            new StuckTask(),
            new PeriodicTaskDied(),
            new ClockStep(),
            new BlockedByTask(),
            new WorkerOverloaded(),
            new LateFromPauses(),
            new CatchUpBurst(),
            new CancelledRetained(),
            new SchedulerLeak(),
            new CascadeHeavy(),
            new QueueContention(),
            new EngineNotApplied());

    /** The names that a {@link Finding#rule} can have. */
    public static final List<String> NAMES = Stream.concat(RULES.stream().map(Rule::name), Stream.of(HostOutlier.NAME))
            .toList();

    /** Scripts look for what follows from these in JSON's own list, where format 1 has it. */
    private static final Set<String> FLAT_RULES = Set.of(
            "stuck-task", "clock-step", "blocked-by-task", "worker-overloaded", "late-from-pauses", "scheduler-leak");

    private static final Comparator<Finding> GRAVEST_FIRST = Comparator.comparing(Finding::severity)
            .reversed()
            .thenComparingInt(finding -> NAMES.indexOf(finding.rule()))
            .thenComparing(Comparator.comparingLong(Finding::extent).reversed());

    private final List<Jvm> jvms = new ArrayList<>();
    private final Map<List<String>, Shared> found = new LinkedHashMap<>();

    /** The worst case of a finding, and the number of JVMs that have it. */
    private record Shared(Finding worst, Jvm where, int jvms) {}

    Findings() {}

    /** Takes the analysis of one JVM. */
    void check(Analysis analysis) {
        Jvm jvm = analysis.jvms().get(0);
        jvms.add(jvm);
        Set<List<String>> seen = new HashSet<>();
        for (Finding finding : RULES.stream()
                .flatMap(rule -> rule.check(analysis))
                .sorted(GRAVEST_FIRST)
                .toList()) {
            List<String> key = List.of(finding.rule(), finding.subject());
            if (seen.add(key)) {
                found.merge(key, new Shared(finding, jvm, 1), Findings::join);
            }
        }
    }

    /** Gravest first. */
    List<Finding> all() {
        return Stream.concat(found.values().stream().map(this::located), HostOutlier.check(jvms))
                .sorted(GRAVEST_FIRST)
                .toList();
    }

    /** The incidents, and beside them the consequences of those rules that are older than consequences. */
    static List<Finding> listed(List<Finding> incidents) {
        Stream<Finding> beside = incidents.stream()
                .filter(finding -> FLAT_RULES.contains(finding.rule()))
                .flatMap(finding -> finding.consequences().stream());
        return Stream.concat(incidents.stream(), beside).sorted(GRAVEST_FIRST).toList();
    }

    private static Shared join(Shared known, Shared next) {
        Shared worse = GRAVEST_FIRST.compare(next.worst, known.worst) < 0 ? next : known;
        return new Shared(worse.worst, worse.where, known.jvms + 1);
    }

    private Finding located(Shared shared) {
        Finding finding = shared.worst;
        if (jvms.size() == 1) {
            return finding;
        }
        String where = shared.jvms == 1
                ? "Only in " + shared.where.label()
                : "In %d of %d JVMs, worst in %s".formatted(shared.jvms, jvms.size(), shared.where.label());
        return finding.withMessage(where + ": " + finding.message());
    }
}
