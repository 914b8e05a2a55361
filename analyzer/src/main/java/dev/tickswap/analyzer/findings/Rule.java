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
public abstract class Rule {
    public static final long MILLISECOND = 1_000_000;
    public static final long SECOND = 1_000 * MILLISECOND;

    private final String name;
    private final Set<EventGroup> needs;

    protected Rule(String name, EventGroup... needs) {
        this.name = name;
        this.needs = Set.of(needs);
    }

    /** Its name in reports and in {@code --fail-if}. */
    protected final String name() {
        return name;
    }

    /** The events without which it finds nothing. A report says so where they are missing. */
    final Set<EventGroup> needs() {
        return needs;
    }

    public abstract Stream<Finding> check(Analysis jvm);

    /** A rule that looks at each scheduler by itself. */
    public abstract static class PerScheduler extends Rule {
        protected PerScheduler(String name, EventGroup... needs) {
            super(name, needs);
        }

        public abstract Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm);

        @Override
        public Stream<Finding> check(Analysis jvm) {
            return jvm.schedulers().stream().flatMap(scheduler -> check(scheduler, jvm));
        }
    }
}
