package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.core.event.Event;

/** Events that a recording has or lacks together. A {@link Rule} declares those that it needs. */
public enum EventGroup {
    STATISTICS(1, "the schedulers' statistics"),
    FIRES(1, "events of single fires"),
    FAILURES(1, "events of failures"),
    PAUSES(1, "the JDK's collector events"),
    /** The {@link dev.tickswap.core.event.EvidenceEvent}s. */
    EVIDENCE(2, "what newer agents record"),
    STOPS(3, "what newer agents record"),
    REARMS(3, "what newer agents record"),
    REMOVES(3, "what newer agents record");

    private final int firstFormat;
    private final String description;

    EventGroup(int firstFormat, String description) {
        this.firstFormat = firstFormat;
        this.description = description;
    }

    /** To follow "It lacks ". */
    String description() {
        return description;
    }

    /** Whether the recording of one JVM would have these events, had there been cause for any. */
    boolean isIn(Analysis analysis) {
        Jvm jvm = analysis.jvms().get(0);
        Figures all = analysis.allKinds();
        return switch (this) {
            case PAUSES -> !jvm.collector().equals(Event.UNKNOWN);
            case FIRES -> !all.worstFires().isEmpty() || all.inRecording().fired() == 0;
            default -> jvm.formatVersion() == 0 || jvm.formatVersion() >= firstFormat;
        };
    }
}
