package dev.tickswap.analyzer.findings.host;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Occasions;
import dev.tickswap.analyzer.analysis.jvm.Stalls;
import dev.tickswap.analyzer.analysis.jvm.StopReasons;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.lateness.Unexplained;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.EvidenceEvent.Stall.Reason;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** The whole process does not run for a while. No task and no collector is to blame, so there is one finding. */
public final class ProcessStalled extends Rule {
    public static final String NAME = "process-stalled";

    private static final long NOTABLE_NANOS = 250 * MILLISECOND;
    private static final long SERIOUS_NANOS = SECOND;

    // Throttling comes in short spans, so their share of the time decides.
    private static final int NOTABLE_THROTTLED_PERCENT = 1;
    private static final int SERIOUS_THROTTLED_PERCENT = 10;
    private static final long SERIOUS_THROTTLED_DELAY_NANOS = 20 * MILLISECOND;

    public ProcessStalled() {
        super(NAME, EventGroup.EVIDENCE);
    }

    @Override
    public Stream<Finding> check(Analysis jvm) {
        Stalls stalls = jvm.stalls();
        StopReasons reasons = jvm.observed(StopReasons.class);
        long throttledNanos = Math.min(stalls.totalNanos(), reasons.stalledNanos(Reason.THROTTLED));
        double throttledPercent = throttledNanos < NOTABLE_NANOS ? 0 : 100.0 * throttledNanos / jvm.durationNanos();
        if (stalls.longestNanos() < NOTABLE_NANOS && throttledPercent < NOTABLE_THROTTLED_PERCENT) {
            return Stream.empty();
        }
        Optional<LateFire> worst = jvm.schedulers().stream()
                .flatMap(scheduler -> scheduler.figures().worstFires().stream())
                .filter(fire -> fire.causes().stallNanos() > 0)
                .max(Comparator.comparingLong(fire -> fire.causes().stallNanos()));
        long delayNanos = worst.map(fire -> fire.causes().stallNanos()).orElse(0L);
        boolean serious = (stalls.longestNanos() >= SERIOUS_NANOS && delayNanos >= NOTABLE_NANOS)
                || (throttledPercent >= SERIOUS_THROTTLED_PERCENT && delayNanos >= SERIOUS_THROTTLED_DELAY_NANOS);
        boolean throttled = 2 * throttledNanos > stalls.totalNanos();
        boolean starved = reasons.stalledNanos(Reason.STARVED) > reasons.stalledNanos(Reason.FROZEN);
        String effect = worst.map(fire -> " That made %s on %s %s late."
                        .formatted(
                                fire.task(),
                                Names.quoted(fire.scheduler()),
                                Units.duration(fire.causes().stallNanos())))
                .orElse(" None of the latest fires waited for that.");
        return Stream.of(new Finding(
                        NAME,
                        serious ? Severity.WARNING : Severity.INFO,
                        "",
                        "",
                        stalls.longestNanos(),
                        throttled
                                ? "The container's CPU limit stopped the whole process."
                                : "The whole process did not run for %s."
                                        .formatted(Units.duration(stalls.longestNanos())),
                        (throttled ? throttling(jvm, throttledNanos) : freeze(stalls, Phrases.startNanos(jvm)))
                                + effect,
                        throttled
                                ? "Raise or remove the container's CPU limit, or have the JVM run fewer threads at once (-XX:ActiveProcessorCount)."
                                : starved
                                        ? "Linux counted that time as a wait for a CPU. " + Unexplained.MORE_CPU
                                        : "Look outside the JVM: a stop signal or a debugger, a paused container or virtual machine, a frozen function, swapping, or a host with no CPU to spare.")
                .seen(Occasions.of(jvm, Occasions.Sort.STALL, throttled ? 0 : NOTABLE_NANOS)));
    }

    private static String throttling(Analysis jvm, long throttledNanos) {
        return "The container ran out of CPU quota and was throttled: the process did not run for about %s of %s, up to %s at a time."
                .formatted(
                        Units.duration(throttledNanos),
                        Units.duration(jvm.durationNanos()),
                        Units.duration(jvm.stalls().longestNanos()));
    }

    private static String freeze(Stalls stalls, long startNanos) {
        return "The whole process did not run for about %s, from %s%s. The JVM was not pausing, and no task is to blame."
                .formatted(
                        Units.duration(stalls.longestNanos()),
                        Clock.time(startNanos + stalls.longestOffsetNanos()),
                        stalls.totalNanos() - stalls.longestNanos() >= NOTABLE_NANOS
                                ? ", and for " + Units.duration(stalls.totalNanos()) + " in all"
                                : "");
    }
}
