package dev.tickswap.analyzer.findings.host;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Occasions;
import dev.tickswap.analyzer.analysis.jvm.Pauses;
import dev.tickswap.analyzer.analysis.jvm.StopReasons;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.skew.SkewBand;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** JVM pauses explain most of a scheduler's tail. They stop every scheduler, so only the worst hit is named. */
public final class LateFromPauses extends Rule {
    public static final String NAME = "late-from-pauses";

    // Of pause per fire in the tail. Nearly every JVM's tail is pauses, so their size decides.
    private static final long NOTABLE_NANOS = 5 * MILLISECOND;
    private static final long SERIOUS_IF_FREQUENT_NANOS = 20 * MILLISECOND;
    private static final long SERIOUS_NANOS = 250 * MILLISECOND;

    private static final int FREQUENT_COLLECTIONS = 5;
    private static final int FREQUENT_PERCENT_OF_TIME = 5;

    public LateFromPauses() {
        super(NAME, EventGroup.FIRES, EventGroup.PAUSES);
    }

    @Override
    public Stream<Finding> check(Analysis jvm) {
        return jvm.schedulers().stream()
                .flatMap(scheduler -> check(scheduler, jvm))
                .max(Comparator.comparing(Finding::severity).thenComparingLong(Finding::extent))
                .stream();
    }

    private Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        SkewBand tail = Phrases.tail(scheduler);
        Optional<LateFire> longest = scheduler.figures().worstFires().stream()
                .filter(fire -> fire.causes().pauseNanos() >= SECOND)
                .findFirst();
        if (longest.isPresent() && tail.causes().pauseNanos() / Math.max(1, tail.fires()) < SERIOUS_NANOS) {
            // Among very many fires, one long pause does not show in the tail.
            tail = new SkewBand(0, 1, longest.get().causes());
        }
        long perFireNanos = tail.causes().pauseNanos() / Math.max(1, tail.fires());
        if (perFireNanos < NOTABLE_NANOS
                || tail.causes().pauseNanos() <= tail.causes().totalNanos() / 2) {
            return Stream.empty();
        }
        Pauses pauses = jvm.pauses();
        if (2 * tail.causes().allocationStallNanos() > tail.causes().pauseNanos()) {
            return Stream.of(ofAllocation(scheduler, tail, pauses));
        }
        StopReasons reasons = jvm.observed(StopReasons.class);
        long ownNanos = reasons.ownEditsNanos();
        // Collections that are many and short can add up to more, and yet be too short for this tail.
        if (2 * ownNanos > pauses.totalNanos() || (reasons.isOwnEdit(pauses) && pauses.gcNanos() < 2 * ownNanos)) {
            return Stream.of(ofOwnEdits(scheduler, perFireNanos, ownNanos));
        }
        boolean frequent = pauses.gcCount() >= FREQUENT_COLLECTIONS
                && pauses.totalNanos() >= jvm.durationNanos() / 100 * FREQUENT_PERCENT_OF_TIME;
        boolean collector = pauses.gcNanos() >= pauses.totalNanos() / 2;
        return Stream.of(
                finding(
                        scheduler,
                        severity(perFireNanos, frequent),
                        perFireNanos,
                        collector ? "Garbage collection" : "The JVM's safepoints",
                        "JVM pauses explain %s of the skew of the worst %s on %s, %s a fire. The JVM was paused for %s of %s, %s of that in %s; the longest pause took %s (%s).%s"
                                .formatted(
                                        tail.causes().share(Cause.PAUSE),
                                        Units.count(tail.fires(), "fire"),
                                        Phrases.scheduler(scheduler),
                                        Units.duration(perFireNanos),
                                        Units.duration(pauses.totalNanos()),
                                        Units.duration(jvm.durationNanos()),
                                        Units.duration(pauses.gcNanos()),
                                        Units.count(pauses.gcCount(), "collector pause"),
                                        Units.duration(pauses.longestNanos()),
                                        reasons.isOwnEdit(pauses) ? "tickswap's own class edits" : pauses.longestName(),
                                        Phrases.sampled(scheduler)),
                        collector
                                ? "Find what sets off the collections with -Xlog:gc. Then allocate less, drop System.gc() calls, or "
                                        + otherCollector(jvm) + ". No engine runs during a pause."
                                : "Find the VM operations with -Xlog:safepoint; thread dumps, heap dumps and class redefinition are the usual ones. No engine runs during a pause."));
    }

    private static Finding ofOwnEdits(SchedulerSummary scheduler, long perFireNanos, long ownNanos) {
        return finding(
                scheduler,
                Severity.INFO,
                perFireNanos,
                "tickswap's own class edits",
                "tickswap paused the JVM for %s in all to edit classes. The worst fires on %s waited %s each for pauses."
                        .formatted(
                                Units.duration(ownNanos), Phrases.scheduler(scheduler), Units.duration(perFireNanos)),
                "Nothing needs doing: each class is edited once, when a recording first needs it.");
    }

    private static String otherCollector(Analysis jvm) {
        String collector = jvm.jvms().get(0).collector();
        return collector.startsWith("Z") || collector.startsWith("Shenandoah")
                ? "give the heap more room"
                : "use a low-pause collector (-XX:+UseZGC)";
    }

    /** ZGC hardly pauses. When it falls behind, it stops each thread that needs memory. */
    private static Finding ofAllocation(SchedulerSummary scheduler, SkewBand tail, Pauses pauses) {
        long perFireNanos = tail.causes().pauseNanos() / tail.fires();
        boolean frequent = pauses.allocationStalls() >= FREQUENT_COLLECTIONS;
        return finding(
                scheduler,
                severity(perFireNanos, frequent),
                perFireNanos,
                "Garbage collection",
                "The collector's allocation stalls explain %s of the skew of the worst %s on %s, %s a fire: the worker waited for ZGC to free memory. Threads were stalled %s, for up to %s.%s"
                        .formatted(
                                tail.causes().share(Cause.PAUSE),
                                Units.count(tail.fires(), "fire"),
                                Phrases.scheduler(scheduler),
                                Units.duration(perFireNanos),
                                Units.count(pauses.allocationStalls(), "time"),
                                Units.duration(pauses.longestAllocationStallNanos()),
                                Phrases.sampled(scheduler)),
                "Give the heap more room (-Xmx) or the collector more threads (-XX:ConcGCThreads), or allocate less.");
    }

    private static Severity severity(long perFireNanos, boolean frequent) {
        return perFireNanos >= (frequent ? SERIOUS_IF_FREQUENT_NANOS : SERIOUS_NANOS)
                ? Severity.WARNING
                : Severity.INFO;
    }

    private static Finding finding(
            SchedulerSummary scheduler,
            Severity severity,
            long perFireNanos,
            String culprit,
            String message,
            String advice) {
        String headline = culprit + " made timers on " + Names.quoted(scheduler.name()) + " late.";
        return new Finding(NAME, severity, scheduler.name(), "", perFireNanos, headline, message, advice)
                .seen(Occasions.of(scheduler, Cause.PAUSE, perFireNanos / 2));
    }
}
