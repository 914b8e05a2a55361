package dev.tickswap.analyzer.analysis.jvm;

import dev.tickswap.analyzer.analysis.Observer;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;

/** The time in which the process stood still because its container had used up its CPU quota. */
public final class Throttled implements Observer {
    private long totalNanos;

    @Override
    public void see(Event event) {
        if (event instanceof EvidenceEvent.Stall stall && stall.throttled()) {
            totalNanos += stall.durationNanos();
        }
    }

    public long totalNanos() {
        return totalNanos;
    }
}
