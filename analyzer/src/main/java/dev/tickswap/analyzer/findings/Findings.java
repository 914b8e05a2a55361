package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Builds;
import dev.tickswap.analyzer.analysis.Renaming;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.findings.failure.HarmlessFailures;
import dev.tickswap.analyzer.findings.failure.PeriodicTaskDied;
import dev.tickswap.analyzer.findings.failure.RejectedAfterShutdown;
import dev.tickswap.analyzer.findings.failure.TaskFailing;
import dev.tickswap.analyzer.findings.failure.TimerDied;
import dev.tickswap.analyzer.findings.failure.TimerStopped;
import dev.tickswap.analyzer.findings.host.ClockStep;
import dev.tickswap.analyzer.findings.host.HostOutlier;
import dev.tickswap.analyzer.findings.host.LateFromPauses;
import dev.tickswap.analyzer.findings.host.ProcessStalled;
import dev.tickswap.analyzer.findings.lateness.BlockedByTask;
import dev.tickswap.analyzer.findings.lateness.CatchUpBurst;
import dev.tickswap.analyzer.findings.lateness.CoarseTick;
import dev.tickswap.analyzer.findings.lateness.Misfire;
import dev.tickswap.analyzer.findings.lateness.QueueStalled;
import dev.tickswap.analyzer.findings.lateness.StuckTask;
import dev.tickswap.analyzer.findings.lateness.TaskOverruns;
import dev.tickswap.analyzer.findings.lateness.Unexplained;
import dev.tickswap.analyzer.findings.lateness.WorkerOverloaded;
import dev.tickswap.analyzer.findings.lifecycle.BlocksExit;
import dev.tickswap.analyzer.findings.lifecycle.SchedulerLeak;
import dev.tickswap.analyzer.findings.lifecycle.ShutdownDelayed;
import dev.tickswap.analyzer.findings.waste.BusyPolling;
import dev.tickswap.analyzer.findings.waste.CancelledRetained;
import dev.tickswap.analyzer.findings.waste.CascadeHeavy;
import dev.tickswap.analyzer.findings.waste.EngineNotApplied;
import dev.tickswap.analyzer.findings.waste.IdleWakeups;
import dev.tickswap.analyzer.findings.waste.PeriodicDuplicates;
import dev.tickswap.analyzer.findings.waste.QueueContention;
import dev.tickswap.analyzer.findings.waste.QueueGrowing;
import dev.tickswap.analyzer.findings.waste.RearmStorm;
import dev.tickswap.analyzer.findings.waste.SlowCancel;
import dev.tickswap.analyzer.recording.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Runs the rules on each JVM by itself, and joins what several have in common. On merged figures, a hundred JVMs with
 * one pool each would look like a leak, and one JVM's trouble would drown in the others.
 */
public final class Findings {
    /** Among findings of one severity, this is their order in a report. */
    private static final List<Rule> RULES = List.of(
            new TimerDied(),
            new QueueStalled(),
            new StuckTask(),
            new PeriodicTaskDied(),
            new TimerStopped(),
            new ProcessStalled(),
            new ClockStep(),
            new TaskOverruns(),
            new BlockedByTask(),
            new Misfire(),
            new RearmStorm(),
            new CoarseTick(),
            new WorkerOverloaded(),
            new LateFromPauses(),
            new TaskFailing(),
            new RejectedAfterShutdown(),
            new CatchUpBurst(),
            new PeriodicDuplicates(),
            new QueueGrowing(),
            new CancelledRetained(),
            new SchedulerLeak(),
            new ShutdownDelayed(),
            new BlocksExit(),
            new BusyPolling(),
            new IdleWakeups(),
            new SlowCancel(),
            new CascadeHeavy(),
            new QueueContention(),
            new EngineNotApplied());

    /** The names that a {@link Finding#rule} can have. */
    public static final List<String> NAMES = Stream.concat(
                    RULES.stream().map(Rule::name), Stream.of(Unexplained.NO_CPU, Unexplained.NAME, HostOutlier.NAME))
            .toList();

    // Scripts look for these in JSON's own list, where they stood before findings had consequences.
    private static final Set<String> ALWAYS_LISTED = Set.of(StuckTask.NAME, BlockedByTask.NAME);
    private static final Set<String> SYMPTOMS = Set.of(CatchUpBurst.NAME, WorkerOverloaded.NAME);
    /** The symptoms of a stall or an overrun were misleading beside it, and are not. */
    private static final Set<String> SYMPTOMS_LISTED_BESIDE =
            Set.of(BlockedByTask.NAME, WorkerOverloaded.NAME, LateFromPauses.NAME, ClockStep.NAME);

    private static final Comparator<Finding> GRAVEST_FIRST = Comparator.comparing(Finding::severity)
            .reversed()
            .thenComparingInt(finding -> NAMES.indexOf(finding.rule()))
            .thenComparing(Comparator.comparingLong(Finding::extent).reversed());

    private final Builds builds = new Builds();
    private final List<Jvm> jvms = new ArrayList<>();
    private final Map<Finding.Key, Shared> found = new LinkedHashMap<>();
    private final Set<String> failureNotes = new LinkedHashSet<>();

    private final Map<String, Set<String>> unchecked = new TreeMap<>();

    /** The worst case of a finding, and the JVMs that have it, by their place in {@link #jvms}. */
    private record Shared(Finding worst, Jvm where, BitSet jvms) {}

    Findings() {}

    /** Takes the analysis of one JVM, and returns the names that its code has in the JVMs before it. */
    Renaming check(Analysis analysis) {
        Renaming renaming = builds.match(analysis);
        Jvm jvm = analysis.jvms().get(0);
        BitSet place = new BitSet();
        place.set(jvms.size());
        jvms.add(jvm);
        List<Finding> ofRules =
                RULES.stream().flatMap(rule -> rule.check(analysis)).toList();
        RULES.forEach(rule -> rule.needs().stream()
                .filter(events -> !events.isIn(analysis))
                .forEach(events -> unchecked
                        .computeIfAbsent(events.description(), unused -> new LinkedHashSet<>())
                        .add(rule.name())));
        Set<Finding.Key> seen = new HashSet<>();
        Stream.concat(ofRules.stream(), Unexplained.check(analysis, ofRules))
                .filter(finding ->
                        finding.tasks().isEmpty() || finding.tasks().stream().anyMatch(analysis.focus()::matchesTask))
                .sorted(GRAVEST_FIRST)
                .map(finding -> finding.renamed(renaming))
                .filter(finding -> seen.add(finding.key()))
                .map(finding -> dated(finding, analysis))
                .forEachOrdered(finding -> found.merge(finding.key(), new Shared(finding, jvm, place), Findings::join));
        HarmlessFailures.of(analysis).forEach(failureNotes::add);
        return renaming;
    }

    /** Nothing is seen outside the time that the report covers, unless all of it was before, as a death may be. */
    private static Finding dated(Finding finding, Analysis analysis) {
        Span covered = analysis.jvms().get(0).span();
        Span seen = finding.seen();
        if (seen.isEmpty()) {
            seen = analysis.schedulers().stream()
                    .filter(scheduler -> scheduler.name().equals(finding.scheduler()))
                    .map(scheduler -> scheduler.tenure().span(covered.fromNanos()))
                    .reduce(Span::with)
                    .orElse(covered);
        }
        return finding.seen(seen.within(covered).isEmpty() ? seen : seen.within(covered));
    }

    /** One for each incident, gravest first. */
    List<Finding> all() {
        return incidents(ungrouped());
    }

    /** Each finding by itself, with its own severity. */
    List<Finding> ungrouped() {
        return Stream.concat(found.values().stream().map(this::located), HostOutlier.check(jvms))
                .sorted(GRAVEST_FIRST)
                .toList();
    }

    static List<Finding> incidents(List<Finding> ungrouped) {
        return Incident.group(ungrouped).stream().sorted(GRAVEST_FIRST).toList();
    }

    /** The rules that lacked their events, by what was lacking. */
    Map<String, Set<String>> unchecked() {
        return unchecked;
    }

    /** Notes on the failures and rejections that make no finding. */
    List<String> failureNotes() {
        return HarmlessFailures.atMostAFew(failureNotes);
    }

    /** The incidents, and beside them the consequences that scripts look for there. */
    static List<Finding> listed(List<Finding> incidents) {
        Stream<Finding> beside = incidents.stream()
                .flatMap(incident -> incident.consequences().stream()
                        .filter(effect -> ALWAYS_LISTED.contains(effect.rule())
                                || (SYMPTOMS.contains(effect.rule()) && hasOwnCause(effect, incident))));
        return Stream.concat(incidents.stream(), beside).sorted(GRAVEST_FIRST).toList();
    }

    /** Whether a symptom follows directly from a finding beside which it is listed. */
    private static boolean hasOwnCause(Finding symptom, Finding incident) {
        return Stream.concat(Stream.of(incident), incident.consequences().stream())
                .anyMatch(cause -> SYMPTOMS_LISTED_BESIDE.contains(cause.rule())
                        && symptom.followsFrom().contains(cause.key()));
    }

    private static Shared join(Shared known, Shared next) {
        Shared worse = GRAVEST_FIRST.compare(next.worst, known.worst) < 0 ? next : known;
        BitSet both = (BitSet) known.jvms.clone();
        both.or(next.jvms);
        return new Shared(worse.worst.seen(known.worst.seen().with(next.worst.seen())), worse.where, both);
    }

    private Finding located(Shared shared) {
        Finding finding = shared.worst;
        if (jvms.size() == 1) {
            return finding;
        }
        int count = shared.jvms.cardinality();
        String where = count == 1
                ? "Only in " + shared.where.label()
                : "In %d of %d JVMs, worst in %s".formatted(count, jvms.size(), shared.where.label());
        // What happened in one JVM cannot be the cause of what happened in another.
        List<Finding.Key> causes = finding.followsFrom().stream()
                .filter(key -> {
                    Shared cause = found.get(key);
                    return cause != null && shared.jvms.stream().allMatch(cause.jvms::get);
                })
                .toList();
        return finding.followingFrom(causes).withPrefix(where + ": ");
    }
}
