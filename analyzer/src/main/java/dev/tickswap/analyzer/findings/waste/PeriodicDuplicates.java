package dev.tickswap.analyzer.findings.waste;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.measure.Trend;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.lifecycle.SchedulerLeak;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One periodic task is live several times over, and that looks like a mistake. Many copies are ordinary where each has
 * its own state, as a heartbeat per connection has, where one loop made them, or where they come and go.
 */
public final class PeriodicDuplicates extends Rule.PerScheduler {
    public static final String NAME = "periodic-duplicates";

    /** More copies than this are seldom made by a slip. */
    private static final int FEW = 10;
    /** The turns of one loop lie closer together. */
    private static final long APART_NANOS = 200 * MILLISECOND;

    // Of copies that differ in their state, and so may be a server filling up.
    private static final int NOTABLE_GROWTH = 20;
    private static final int SERIOUS_GROWTH = 1_000;
    private static final long LONG_RISE_NANOS = 60 * SECOND;

    public PeriodicDuplicates() {
        super(NAME, EventGroup.EVIDENCE);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return EvidenceLog.of(scheduler, EvidenceEvent.PeriodicCopies.class)
                // A task that is replaced is there twice for a moment.
                .filter(series -> series.count() > 1)
                .flatMap(series -> severity(series).map(severity -> finding(scheduler, series, severity)).stream());
    }

    private static Optional<Severity> severity(EvidenceLog.Series<EvidenceEvent.PeriodicCopies> series) {
        EvidenceEvent.PeriodicCopies last = series.last();
        Trend.Rise rise = series.trend().rise().orElse(null);
        long added = last.added() - series.first().added();
        if (rise != null && mostRemain(last.copies() - series.first().copies(), added)) {
            if (2L * last.alike() > Math.min(last.copies(), SERIOUS_GROWTH)) {
                return Optional.of(Severity.WARNING);
            }
            if (rise.growth() >= NOTABLE_GROWTH) {
                boolean serious =
                        last.byTimer() || rise.growth() >= SERIOUS_GROWTH || rise.spanNanos() >= LONG_RISE_NANOS;
                return Optional.of(serious ? Severity.WARNING : Severity.INFO);
            }
        }
        if (last.sameObject() > 1) {
            return Optional.of(Severity.WARNING);
        }
        if (last.alike() < 2) {
            return Optional.empty();
        }
        if (last.paths() == 0) {
            // They are older than the agent, so nothing tells a loop from a slip.
            return last.alike() <= FEW ? Optional.of(Severity.INFO) : Optional.empty();
        }
        if (last.paths() == 1 && last.spreadNanos() < APART_NANOS) {
            return Optional.empty();
        }
        if (mostRemain(last.copies(), last.added())) {
            return Optional.of(last.alike() <= FEW || last.byTimer() ? Severity.WARNING : Severity.INFO);
        }
        return last.alike() == 2 ? Optional.of(Severity.INFO) : Optional.empty();
    }

    /** A copy that is running is not in the queue, hence the allowance. */
    private static boolean mostRemain(long copies, long added) {
        return added <= copies + Math.max(1, copies / 10);
    }

    private static Finding finding(
            SchedulerSummary scheduler, EvidenceLog.Series<EvidenceEvent.PeriodicCopies> series, Severity severity) {
        EvidenceEvent.PeriodicCopies last = series.last();
        Optional<Trend.Rise> rise = series.trend().rise();
        String message = "%s live copies of %s repeat every %s, the first on %s."
                .formatted(
                        Units.count(last.copies()),
                        last.task(),
                        Units.duration(last.periodNanos()),
                        Phrases.scheduler(scheduler));
        message += rise.map(grown -> " Their number grew from %s in %s."
                        .formatted(Units.count(grown.from()), Units.duration(grown.spanNanos())))
                .orElse(
                        last.sameObject() > 1
                                ? " The very same object is registered " + Units.count(last.sameObject(), "time") + "."
                                : last.alike() == last.copies()
                                        ? " They hold the same objects, so they do the same work."
                                        : " " + Units.count(last.alike())
                                                + " of them hold the same objects, and so do the same work.");
        message += last.sites().isEmpty()
                ? " They were scheduled before the agent was loaded."
                : " They were scheduled at "
                        + Phrases.some(
                                last.sites().stream()
                                        .map(PeriodicDuplicates::brief)
                                        .toList(),
                                " and at ") + (last.byTimer() ? ", in the runs of a repeating task." : ".");
        return new Finding(
                        NAME,
                        severity,
                        scheduler.name(),
                        last.task(),
                        last.copies(),
                        (rise.isPresent()
                                        ? "Copies of the periodic task %s pile up on %s."
                                        : "The periodic task %s is scheduled more than once on %s.")
                                .formatted(Names.brief(last.task()), Names.quoted(scheduler.name())),
                        message,
                        "Schedule %s once; or keep its handle, and cancel that before scheduling it again and when its owner closes."
                                .formatted(Names.brief(last.task())))
                .seen(series.span())
                .about(List.of(last.task()))
                .followingFrom(List.of(new Finding.Key(SchedulerLeak.NAME, scheduler.createdAt())));
    }

    private static String brief(String siteAndCaller) {
        return Stream.of(siteAndCaller.split(" from ", 2)).map(Names::brief).collect(Collectors.joining(" from "));
    }
}
