package dev.tickswap.analyzer.recording;

import java.util.Map;
import java.util.function.Function;

/** The events that the rules of findings need, beyond those that the figures come from. */
final class EvidenceEvents {
    /** By JFR's name for the event. */
    static final Map<String, Function<Fields, Event>> DECODERS = Map.ofEntries();

    private EvidenceEvents() {}
}
