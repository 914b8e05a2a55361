package dev.tickswap.analyzer.recording;

/** What a scheduler's {@code kind} says about it. */
public final class Kinds {
    private Kinds() {}

    /**
     * Whether an engine can stand in for the queue of this kind: it can for executors and Timers, while the others are
     * only recorded. A scheduler whose kind was lost counts as one of the first.
     */
    public static boolean swappable(String kind) {
        return kind.equals("executor") || kind.equals("timer") || kind.equals(Event.UNKNOWN);
    }
}
