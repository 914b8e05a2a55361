package dev.tickswap.agent.lasting.event;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jdk.jfr.EventFactory;

/** The factories of all other events. JFR never unloads the class behind one, so the next agent takes them over too. */
public final class Factories {
    /** By all that describes the event. */
    public static final Map<List<Object>, EventFactory> MADE = new ConcurrentHashMap<>();

    private Factories() {}
}
