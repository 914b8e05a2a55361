package dev.tickswap.analyzer.findings.lifecycle;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.KindTraits.Trait;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.State;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One call site keeps making schedulers that nobody shuts down. */
public final class SchedulerLeak extends Rule {
    public static final String NAME = "scheduler-leak";

    private static final int NOTABLE = 20;
    /** More than a server keeps on purpose, one per core. */
    private static final int MANY = 80;

    public SchedulerLeak() {
        super(NAME, EventGroup.STATISTICS);
    }

    @Override
    public Stream<Finding> check(Analysis jvm) {
        return jvm.schedulers().stream()
                .filter(scheduler -> !scheduler.createdAt().equals(Event.UNKNOWN))
                // A group of event loops has two for each core, on purpose.
                .filter(scheduler -> !KindTraits.has(scheduler, Trait.EVENT_LOOP))
                .collect(Collectors.groupingBy(SchedulerSummary::createdAt, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(site -> checkSite(site, Phrases.startNanos(jvm)));
    }

    private Stream<Finding> checkSite(List<SchedulerSummary> site, long startNanos) {
        long made = Sums.sum(site, SchedulerSummary::instances);
        long running = Sums.sum(site, scheduler -> scheduler.inState(State.RUNNING));
        long collected = Sums.sum(site, scheduler -> scheduler.inState(State.COLLECTED));
        long leaked = running + collected;
        if (leaked < NOTABLE || 2 * leaked < made) {
            return Stream.empty();
        }
        SchedulerSummary first = site.get(0);
        String kind = KindTraits.of(first).noun();
        long older = Sums.sum(site, SchedulerSummary::createdBeforeRecording);
        return Stream.of(new Finding(
                        name(),
                        leaked >= MANY ? Severity.WARNING : Severity.INFO,
                        first.name(),
                        first.createdAt(),
                        leaked,
                        "%s leaks %ss.".formatted(Names.brief(first.createdAt()), kind),
                        "%s has made %s%s and shut %s down. %s still running%s."
                                .formatted(
                                        first.createdAt(),
                                        Units.count(made, kind),
                                        older > 0 ? " (" + Units.count(older) + " before the recording)" : "",
                                        made == leaked ? "none" : Units.count(made - leaked),
                                        Units.count(running) + (running == 1 ? " is" : " are"),
                                        collected > 0
                                                ? ", and " + Units.count(collected)
                                                        + " ended only by garbage collection"
                                                : ""),
                        "Share one scheduler, or call %s on each when its owner closes: each keeps a thread until then."
                                .formatted(KindTraits.of(first).stopCall()))
                .seen(site.stream().map(one -> one.tenure().span(startNanos)).reduce(Span.NEVER, Span::with)));
    }
}
