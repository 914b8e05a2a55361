package dev.tickswap.analyzer.findings.failure;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.Focus;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.State;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Traces the failures and rejections that are counted but are no fault, so that no total is left without a name. */
public final class HarmlessFailures {
    private static final int MOST = 8;

    private HarmlessFailures() {}

    public static Stream<String> of(Analysis jvm) {
        return jvm.schedulers().stream()
                .flatMap(scheduler -> Stream.concat(failures(scheduler, jvm.focus()), rejections(scheduler)))
                .limit(MOST + 1);
    }

    public static List<String> atMostAFew(Set<String> failureNotes) {
        String rest =
                "Other failures and rejections that call for no action are in the recording's tickswap.FailureTotal and tickswap.RejectionTotal events.";
        return Stream.concat(
                        failureNotes.stream().limit(MOST),
                        failureNotes.size() > MOST ? Stream.of(rest) : Stream.empty())
                .toList();
    }

    private static Stream<String> failures(SchedulerSummary scheduler, Focus focus) {
        Map<List<String>, Long> counts = new LinkedHashMap<>();
        for (EvidenceEvent.FailureTotal total : EvidenceLog.latest(scheduler, EvidenceEvent.FailureTotal.class)) {
            long count = total.atShutdown() ? total.count() : total.read();
            if (!total.fatal() && count > 0 && focus.matchesTask(total.task())) {
                String how =
                        total.atShutdown() ? " during a shutdown" : ", and the application read it from the Future";
                counts.merge(List.of(total.task(), total.exception(), how), count, Long::sum);
            }
        }
        return counts.entrySet().stream()
                .map(like -> "%s on %s threw %s %s%s."
                        .formatted(
                                like.getKey().get(0),
                                Names.quoted(scheduler.name()),
                                like.getKey().get(1),
                                like.getValue() == 1 ? "once" : Units.count(like.getValue(), "time"),
                                like.getKey().get(2)));
    }

    private static Stream<String> rejections(SchedulerSummary scheduler) {
        List<EvidenceEvent.RejectionTotal> totals =
                EvidenceLog.latest(scheduler, EvidenceEvent.RejectionTotal.class).stream()
                        .filter(total -> !RejectedAfterShutdown.isFault(scheduler, total))
                        .toList();
        if (totals.isEmpty() || scheduler.inState(State.DIED) > 0) {
            return Stream.empty();
        }
        EvidenceEvent.RejectionTotal first = totals.get(0);
        long count =
                totals.stream().mapToLong(EvidenceEvent.RejectionTotal::count).sum();
        return Stream.of("%s rejected %s%s%s."
                .formatted(
                        Names.quoted(scheduler.name()),
                        count == 1 ? "" : Units.count(count, "task") + ", first ",
                        first.task(),
                        first.shutdownSite() == null ? "" : ", while it was being shut down, which is ordinary"));
    }
}
