package dev.tickswap.analyzer.findings.host;

import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Units;
import java.util.List;
import java.util.stream.Stream;

/** One JVM's timers are far later than those of a fleet's typical JVM. Unlike a {@link Rule}, it needs them all. */
public final class HostOutlier {
    public static final String NAME = "host-outlier";

    private static final int LEAST_FIRES = 10;
    private static final int TIMES_TYPICAL = 3;
    private static final long NOTABLE_EXCESS_NANOS = 5 * Rule.MILLISECOND;
    private static final long SERIOUS_EXCESS_NANOS = 100 * Rule.MILLISECOND;

    private HostOutlier() {}

    public static Stream<Finding> check(List<Jvm> fleet) {
        List<Jvm> measured =
                fleet.stream().filter(jvm -> jvm.skew().count() >= LEAST_FIRES).toList();
        if (measured.size() < 2) {
            return Stream.empty();
        }
        long[] p99s = measured.stream()
                .mapToLong(jvm -> jvm.skew().p99Nanos())
                .sorted()
                .toArray();
        // An outlier is above the middle, so the median of the others is that of all but the greatest.
        int others = p99s.length - 1;
        long typicalNanos = (p99s[(others - 1) / 2] + p99s[others / 2]) / 2;
        return measured.stream()
                .filter(jvm -> jvm.skew().p99Nanos() / TIMES_TYPICAL >= typicalNanos
                        && jvm.skew().p99Nanos() - typicalNanos >= NOTABLE_EXCESS_NANOS)
                .map(jvm -> finding(jvm, typicalNanos, others));
    }

    private static Finding finding(Jvm jvm, long typicalNanos, int others) {
        long p99Nanos = jvm.skew().p99Nanos();
        Cause cause = jvm.tail().causes().main();
        return new Finding(
                        NAME,
                        // Whether a tick is too coarse depends on the delays, which that JVM's own rule weighs.
                        p99Nanos - typicalNanos >= SERIOUS_EXCESS_NANOS && cause != Cause.TICK
                                ? Severity.WARNING
                                : Severity.INFO,
                        "",
                        jvm.label(),
                        p99Nanos,
                        jvm.label() + " stands out from the other JVMs.",
                        "%s has a p99 skew of %s, where %s %s. Its worst fires: %s."
                                .formatted(
                                        jvm.label(),
                                        Units.duration(p99Nanos),
                                        others == 1
                                                ? "the other JVM has"
                                                : "the other " + others + " JVMs have a median of",
                                        Units.duration(typicalNanos),
                                        jvm.tail().causes().shares()),
                        "Run tickswap report on " + jvm.source() + " alone."
                                + (cause == Cause.WAKE_UP ? " Check that host for CPU shortage or throttling." : ""))
                .seen(jvm.span());
    }
}
