package dev.tickswap.analyzer.findings.waste;

import static java.util.Objects.requireNonNullElse;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Setup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Schedulers run on another engine than the one asked for. There is one finding per reason. */
public final class EngineNotApplied extends Rule {
    public EngineNotApplied() {
        super("engine-not-applied", EventGroup.STATISTICS);
    }

    @Override
    public Stream<Finding> check(Analysis jvm) {
        return jvm.schedulers().stream()
                .filter(scheduler -> scheduler.swappable() && !scheduler.setup().gotRequestedEngine())
                .collect(Collectors.groupingBy(
                        scheduler -> outcome(scheduler.setup()), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> finding(group.getKey(), group.getValue()));
    }

    private static String outcome(Setup setup) {
        return "ran on %s, not %s: %s"
                .formatted(
                        setup.engine(),
                        setup.requestedEngine(),
                        requireNonNullElse(setup.engineReason(), "the recording gives no reason"));
    }

    private Finding finding(String outcome, List<SchedulerSummary> schedulers) {
        long count = schedulers.stream().mapToLong(SchedulerSummary::instances).sum();
        SchedulerSummary busiest = schedulers.get(0);
        String message = Phrases.scheduler(busiest)
                + (count > 1 ? " and " + Units.count(count - 1, "other scheduler") + " " : " ")
                + outcome
                + (outcome.endsWith(".") ? "" : ".");
        return new Finding(
                name(),
                Severity.INFO,
                busiest.name(),
                outcome,
                count,
                message,
                message,
                "Read these figures as those of engine=%s. To try again, run tickswap swap PID engine=%s, with any option that the reason asks for."
                        .formatted(busiest.setup().engine(), busiest.setup().requestedEngine()));
    }
}
