package dev.tickswap.analyzer.findings.waste;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A repeating task makes very many runs that do next to nothing. A period states a rate that someone chose, and takes a
 * high one to count. A task that schedules itself again within milliseconds is mostly a retry in the wrong unit.
 */
public final class BusyPolling extends Rule.PerScheduler {
    static final String NAME = "busy-polling";

    private static final long NOTABLE_RATE = 500;
    private static final long SERIOUS_RATE = 1_500;
    private static final long SHORT_PERIOD_NANOS = 100 * MILLISECOND;
    private static final long REARM_RATE = 50;
    private static final long SHORT_DELAY_NANOS = 15 * MILLISECOND;

    // A run is near-empty up to this share of its interval, within these limits. Its time includes its recording.
    private static final int EMPTY_SHARE = 20;
    private static final long ALWAYS_EMPTY_NANOS = 20_000;
    private static final long NEVER_EMPTY_NANOS = 500_000;

    public BusyPolling() {
        super(NAME, EventGroup.EVIDENCE);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return EvidenceLog.of(scheduler, EvidenceEvent.FrequentTask.class)
                .filter(series -> series.count() > 1 && isNearEmpty(series.last()))
                .collect(Collectors.groupingBy(series -> series.last().task(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(perScheduler -> check(scheduler, perScheduler, jvm));
    }

    private static boolean isNearEmpty(EvidenceEvent.FrequentTask task) {
        long limitNanos = Math.max(ALWAYS_EMPTY_NANOS, Math.min(NEVER_EMPTY_NANOS, task.intervalNanos() / EMPTY_SHARE));
        return task.medianRunNanos() <= limitNanos
                && task.intervalNanos() <= (task.rearms() ? SHORT_DELAY_NANOS : SHORT_PERIOD_NANOS);
    }

    private Stream<Finding> check(
            SchedulerSummary scheduler,
            List<EvidenceLog.Series<EvidenceEvent.FrequentTask>> perScheduler,
            Analysis jvm) {
        EvidenceEvent.FrequentTask last = perScheduler.get(0).last();
        long endNanos = perScheduler.stream()
                .mapToLong(series -> series.last().timeNanos())
                .max()
                .orElseThrow();
        // Schedulers that followed each other do not add up.
        long rate = perScheduler.stream()
                .filter(series -> endNanos - series.last().timeNanos() <= 2 * SECOND)
                .mapToLong(series -> series.total() / series.count())
                .sum();
        // A task that has a new object to deal with in each run is paced, and does not poll.
        boolean retries = last.rearms() && !last.newState();
        if (rate < (retries ? REARM_RATE : NOTABLE_RATE)) {
            return Stream.empty();
        }
        long seconds =
                perScheduler.stream().mapToLong(EvidenceLog.Series::count).sum();
        // A few seconds of quick retries in a long recording are no habit.
        boolean lasting = seconds * SECOND >= Math.min(60 * SECOND, jvm.durationNanos() / 5);
        boolean serious = lasting && (retries || rate >= SERIOUS_RATE);
        String task = Names.brief(last.task());
        String message =
                "%s on %s %s, and makes about %s runs a second of %s each at the median. The runs take %s a second, and the whole process used %s of a core."
                        .formatted(
                                Phrases.task(scheduler, last.task()),
                                Phrases.scheduler(scheduler),
                                last.rearms()
                                        ? "schedules itself again "
                                                + (last.intervalNanos() == 0
                                                        ? "at once"
                                                        : "after " + Units.duration(last.intervalNanos()))
                                        : "repeats every " + Units.duration(last.intervalNanos()),
                                Units.count(rate),
                                Units.duration(last.medianRunNanos()),
                                Units.duration(rate * last.medianRunNanos()),
                                Units.percent((double) jvm.cpuNanos(), (double) jvm.durationNanos()));
        return Stream.of(new Finding(
                        name(),
                        serious ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, last.task()),
                        rate,
                        "%s makes %s near-empty runs a second on %s."
                                .formatted(task, Units.count(rate), Names.quoted(scheduler.name())),
                        message,
                        last.rearms()
                                ? "Check the TimeUnit of the delay with which %s schedules itself. If it is right, back off while there is nothing to do."
                                        .formatted(task)
                                : "Schedule %s only when there is work for it, or give it a longer period; check its TimeUnit too."
                                        .formatted(task))
                .seen(perScheduler.stream().map(EvidenceLog.Series::span).reduce(Span.NEVER, Span::with))
                .about(List.of(last.task()))
                .followingFrom(List.of(
                        new Finding.Key(PeriodicDuplicates.NAME, last.task()),
                        Phrases.key(RearmStorm.NAME, scheduler, last.task()))));
    }
}
