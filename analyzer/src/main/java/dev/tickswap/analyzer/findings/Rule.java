package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Looks for one kind of trouble in the analysis of one JVM. A new rule is one class and a line in {@link Findings}.
 *
 * <p>A machine that is short of CPU stalls any thread for tens of milliseconds, at random. A rule gives {@link
 * Severity#WARNING} only to what such stalls cannot explain.
 */
public interface Rule {
    long MILLISECOND = 1_000_000;
    long SECOND = 1_000 * MILLISECOND;

    /** Its name in reports and in {@code --fail-if}. */
    String name();

    /** The events without which it finds nothing. A report says so where they are missing. */
    Set<EventGroup> needs();

    Stream<Finding> check(Analysis jvm);

    /** A rule that looks at each scheduler by itself. */
    interface PerScheduler extends Rule {
        Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm);

        @Override
        default Stream<Finding> check(Analysis jvm) {
            return jvm.schedulers().stream().flatMap(scheduler -> check(scheduler, jvm));
        }
    }
}
