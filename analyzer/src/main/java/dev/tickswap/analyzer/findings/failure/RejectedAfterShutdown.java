package dev.tickswap.analyzer.findings.failure;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.State;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A scheduler that was shut down is still in use. A few rejections while an application stops are ordinary. */
public final class RejectedAfterShutdown extends Rule.PerScheduler {
    /** Callers that are only slow to stop have done so by then. */
    private static final long STILL_IN_USE_NANOS = 500 * MILLISECOND;

    private static final int MANY = 10;

    public RejectedAfterShutdown() {
        super("rejected-after-shutdown", EventGroup.EVIDENCE);
    }

    /** Whether these rejections are more than the end of an application, or of a task that schedules itself again. */
    static boolean isFault(SchedulerSummary scheduler, EvidenceEvent.RejectionTotal total) {
        if (total.atExit() || total.fromOutside() == 0 || scheduler.inState(State.DIED) > 0) {
            return false;
        }
        if (total.shutdownSite() == null) {
            // A library can also refuse a task because it is full.
            return scheduler.inState(State.RUNNING) < scheduler.instances();
        }
        return wentOn(total) || total.fromOutside() >= MANY || total.sinceLastNanos() >= 2 * SECOND;
    }

    /** Each total dates the last rejection that it counts. */
    private static Span rejections(SchedulerSummary scheduler) {
        return EvidenceLog.of(scheduler, EvidenceEvent.RejectionTotal.class)
                .filter(series -> isFault(scheduler, series.last()))
                .flatMap(series -> Stream.of(series.first(), series.last()))
                .map(total -> Span.at(total.timeNanos() - total.sinceLastNanos()))
                .reduce(Span.NEVER, Span::with);
    }

    private static boolean wentOn(EvidenceEvent.RejectionTotal total) {
        return total.shutdownSite() == null
                || total.sinceShutdownNanos() - total.sinceLastNanos() >= STILL_IN_USE_NANOS;
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        List<EvidenceEvent.RejectionTotal> totals =
                EvidenceLog.latest(scheduler, EvidenceEvent.RejectionTotal.class).stream()
                        .filter(total -> isFault(scheduler, total))
                        .toList();
        if (totals.isEmpty()) {
            return Stream.empty();
        }
        EvidenceEvent.RejectionTotal worst =
                Collections.max(totals, Comparator.comparingLong(EvidenceEvent.RejectionTotal::count));
        long count =
                totals.stream().mapToLong(EvidenceEvent.RejectionTotal::count).sum();
        boolean serious = totals.stream()
                .anyMatch(total -> total.timeNanos() - total.sinceLastNanos() >= Phrases.startNanos(jvm)
                        && (wentOn(total)
                                || (total.fromOutside() >= MANY && total.sinceLastNanos() >= STILL_IN_USE_NANOS)));
        String site = Objects.requireNonNullElse(worst.shutdownSite(), Event.UNKNOWN);
        String message = "%s was shut down%s, and has rejected %s since. The first was %s%s."
                .formatted(
                        Phrases.scheduler(scheduler),
                        worst.shutdownSite() == null ? " where the agent did not see it" : Phrases.at(site),
                        (worst.shutdownSite() == null && jvm.jvms().get(0).attached() ? "at least " : "")
                                + Units.count(count, "task"),
                        worst.task(),
                        worst.site().equals(Event.UNKNOWN) ? "" : ", scheduled" + Phrases.at(worst.site()));
        return Stream.of(new Finding(
                        name(),
                        serious ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, ""),
                        count,
                        "%s was shut down%s while still in use."
                                .formatted(Names.quoted(scheduler.name()), Phrases.at(site)),
                        message,
                        "Only the owner of a shared %s should call %s, once its users have stopped%s."
                                .formatted(
                                        KindTraits.of(scheduler).noun(),
                                        KindTraits.of(scheduler).stopCall(),
                                        site.equals(Event.UNKNOWN)
                                                ? ""
                                                : ": have " + Names.brief(site) + " cancel just its own tasks"))
                .seen(rejections(scheduler)));
    }
}
