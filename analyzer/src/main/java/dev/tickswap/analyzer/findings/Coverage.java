package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Totals;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a report could see and what it could not. Of several JVMs, it is what any of them has or lacks.
 *
 * @param kinds those of the schedulers in the report
 * @param attached the agent came after the JVM's start, so a timer that died before then left no trace
 * @param beforeRecording the part of the totals that no other figure covers
 * @param unseen the timer facilities that are in use and not recorded
 * @param unchecked the rules that lack their events, by what is lacking
 */
public record Coverage(
        List<SchedulerKind> kinds,
        Instant from,
        Instant until,
        boolean attached,
        Totals beforeRecording,
        List<String> unseen,
        Map<String, Set<String>> unchecked) {

    public static Coverage of(Analysis analysis, Map<String, Set<String>> unchecked) {
        List<Jvm> jvms = analysis.jvms();
        return new Coverage(
                analysis.schedulers().stream()
                        .map(SchedulerSummary::kind)
                        .distinct()
                        .sorted()
                        .toList(),
                Collections.min(Sums.each(jvms, Jvm::start)),
                Collections.max(Sums.each(jvms, jvm -> jvm.start().plusNanos(jvm.durationNanos()))),
                jvms.stream().anyMatch(Jvm::attached),
                analysis.allKinds().beforeRecording(),
                Sums.each(analysis.unseen(), one -> one.name()),
                unchecked);
    }

    public List<String> uncheckedRules() {
        return unchecked.values().stream().flatMap(Set::stream).distinct().toList();
    }

    /** One short paragraph. */
    public String statement() {
        StringBuilder text = new StringBuilder("Covers %s from %s."
                .formatted(
                        kinds.isEmpty()
                                ? "no scheduler"
                                : Names.joined(Sums.each(kinds, SchedulerKind::toString)) + " schedulers",
                        Clock.span(
                                ChronoUnit.NANOS.between(Instant.EPOCH, from),
                                ChronoUnit.NANOS.between(Instant.EPOCH, until))));
        if (beforeRecording.operations() > 0) {
            text.append(" Only the totals include the %s and %s from before the recording."
                    .formatted(
                            Units.count(beforeRecording.added(), "add"), Units.count(beforeRecording.fired(), "fire")));
        }
        if (attached) {
            text.append(" The agent was attached to a running JVM, so timers that died before then are unknown.");
        }
        if (!unseen.isEmpty()) {
            text.append(" It does not cover those listed as unseen.");
        }
        unchecked.forEach((lacking, rules) -> text.append(
                " Not checked, for lack of %s: %s.".formatted(lacking, Phrases.some(List.copyOf(rules), ", "))));
        return text.toString();
    }
}
