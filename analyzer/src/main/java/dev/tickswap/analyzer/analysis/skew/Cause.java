package dev.tickswap.analyzer.analysis.skew;

/** Why a timer was late. Where two overlap in time, the one declared first gets the blame. */
public enum Cause {
    CLOCK("clock", "clock step"),
    PAUSE("pause", "JVM pause"),
    STALL("stall", "process stall"),
    BUSY_WORKER("busyWorker", "busy worker"),
    CASCADE("cascade", "cascade"),
    TICK("tick", "tick rounding"),
    HAND_OFF("handOff", "hand-off"),
    WAKE_UP("wakeUp", "wake-up");

    private final String key;
    private final String label;

    Cause(String key, String label) {
        this.key = key;
        this.label = label;
    }

    /** Its name in JSON. */
    public String key() {
        return key;
    }

    /** Its name for people. */
    public String label() {
        return label;
    }
}
