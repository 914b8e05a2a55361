package dev.tickswap.agent.jfr;

import dev.tickswap.agent.evidence.EvidenceSink;
import dev.tickswap.agent.probe.EventSink;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.EvidenceEvent.Stall;
import org.jspecify.annotations.Nullable;

/** Writes evidence as JFR events. */
final class JfrEvidenceSink implements EvidenceSink {
    private final EventWriter stats = EventWriter.of(Event.Stats.class);

    /** Only the thread that watches for stalls uses it. */
    private EventSink.@Nullable Span nap;

    @Override
    public boolean isOn() {
        return stats.isEnabled();
    }

    @Override
    public void beginNap() {
        nap = EventWriter.of(Stall.class).begin();
    }

    @Override
    public void endNap() {
        if (nap != null) {
            nap.end();
        }
    }

    @Override
    public void stalled(Stall.Reason reason) {
        if (nap != null) {
            nap.commit(new Stall(Event.UNTIMED, Event.UNTIMED, reason));
        }
    }

    @Override
    public void write(EvidenceEvent event) {
        EventWriter.write(event);
    }
}
