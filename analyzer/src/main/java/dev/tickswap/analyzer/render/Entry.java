package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.text.Names;
import java.util.List;
import java.util.stream.Stream;

/** A scheduler during its time on one engine. */
record Entry(SchedulerSummary scheduler, SchedulerSummary summary) {
    static Stream<Entry> of(SchedulerSummary scheduler) {
        return scheduler.engines().stream().map(summary -> new Entry(scheduler, summary));
    }

    /** Whether the scheduler also had another engine or policy. */
    boolean oneOfSeveral() {
        return scheduler.engines().size() > 1;
    }

    Figures figures() {
        return summary.figures();
    }

    /** Our engine, or else the kind, whose own queue it is. */
    String engine() {
        return summary.swappable() ? summary.setup().engine() : summary.kind().toString();
    }

    /** The options that are not the JDK's way, as {@code tick=1ms} and {@code cancel=remove}. */
    List<String> policies() {
        return EngineText.options(summary.setup()).stream()
                .filter(option -> option.matches("tick=.*|wake=(tick|spin)|cancel=remove"))
                .toList();
    }

    /** As {@code jobs (wheel)}. */
    String label() {
        Stream<String> policies = oneOfSeveral() ? policies().stream() : Stream.of();
        return Names.clipped(summary.name()) + " ("
                + String.join(", ", Stream.concat(Stream.of(engine()), policies).toList()) + ")";
    }
}
