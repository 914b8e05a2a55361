package dev.tickswap.analyzer.recording;

import org.jspecify.annotations.Nullable;

/** The engine and options in effect for a scheduler. {@code engineReason} says why it is not the one requested. */
public record Setup(
        String engine,
        String requestedEngine,
        @Nullable String engineReason,
        long tickNanos,
        @Nullable String slots,
        String wake,
        String cancel,
        String timerClock,
        int sample,
        boolean removeOnCancel,
        boolean autoTick) {

    /** A setup with a fixed tick. */
    public Setup(
            String engine,
            String requestedEngine,
            @Nullable String engineReason,
            long tickNanos,
            @Nullable String slots,
            String wake,
            String cancel,
            String timerClock,
            int sample,
            boolean removeOnCancel) {
        this(
                engine,
                requestedEngine,
                engineReason,
                tickNanos,
                slots,
                wake,
                cancel,
                timerClock,
                sample,
                removeOnCancel,
                false);
    }

    /** For a scheduler whose statistics are missing. */
    static Setup ofEngine(String engine) {
        return new Setup(engine, engine, null, 0, null, Event.UNKNOWN, Event.UNKNOWN, Event.UNKNOWN, 1, false);
    }

    /** The same without the geometry that {@code tick=auto} happens to have chosen. */
    public Setup asConfigured() {
        return autoTick
                ? new Setup(
                        engine,
                        requestedEngine,
                        engineReason,
                        0,
                        null,
                        wake,
                        cancel,
                        timerClock,
                        sample,
                        removeOnCancel,
                        true)
                : this;
    }

    /** Equal for setups that make a queue work alike, however each came about. */
    public Setup inEffect() {
        boolean usesTick = !autoTick && (slots != null || wake.equals("tick"));
        return new Setup(
                engine,
                engine,
                null,
                usesTick ? tickNanos : 0,
                autoTick ? null : slots,
                wake,
                cancel,
                timerClock,
                sample,
                false,
                autoTick && slots != null);
    }

    public boolean gotRequestedEngine() {
        return engine.equals(requestedEngine);
    }
}
