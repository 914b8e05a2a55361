package dev.tickswap.agent.evidence;

import dev.tickswap.core.event.EvidenceEvent;

/** Where evidence goes.  */
public interface EvidenceSink {
    /** Whether a recording still wants evidence. */
    boolean isOn();

    /** Marks the start of a span that may turn out to be a stall. */
    void beginNap();

    /** Marks its end. */
    void endNap();

    /** The process did not run in the span that has just ended. */
    void stalled(EvidenceEvent.Stall.Reason reason);

    void write(EvidenceEvent event);
}
