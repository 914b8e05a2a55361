package dev.tickswap.core.event;

/** Which timers are in a sample. The agent picks by this, and {@code replay} can pick again. */
public final class Sample {
    /** The weight at which no timer is recorded. */
    public static final int NONE = 1 << 30;

    private Sample() {}

    /**
     * Whether a timer is among the one in {@code weight}. A timer that is in one sample is in every larger one. Ids are
     * mixed first, so that no regular pattern of them is favoured.
     */
    public static boolean has(long schedulerId, long timerId, int weight) {
        if (weight == 1) {
            return true;
        }
        long mixed = timerId * 0x9E3779B97F4A7C15L + schedulerId * 0xD1B54A32D192ED03L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return ((mixed >>> 32) * weight) >>> 32 == 0 && weight < NONE;
    }
}
