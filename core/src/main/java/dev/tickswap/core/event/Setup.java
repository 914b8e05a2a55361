package dev.tickswap.core.event;

import org.jspecify.annotations.Nullable;

/** The engine and options in effect for a scheduler. {@code engineReason} says why it is not the one requested. */
public record Setup(
        @Described("The engine in effect") String engine,
        @Described("The engine that was asked for") String requestedEngine,
        @Described("Why the two engines differ") @Nullable String engineReason,
        @Described("Width of a wheel's finest slot") long tickNanos,

        @Described("Slots per level, finest first") @Nullable
        String slots,

        @Described(label = "Wake Policy", value = "exact, tick or spin")
        String wake,

        @Described(label = "Cancel Policy", value = "keep or remove")
        String cancel,

        @Described("wall or monotonic") String timerClock,

        @Described("The option sample, or 1 if it is no number. Each event has its own weight")
        int sample,

        @Described("The pool's own policy") boolean removeOnCancel,

        @Described(label = "Automatic Tick", value = "The wheel picks its own tick")
        boolean autoTick) {

    public Setup {
        sample = Math.max(1, sample);
    }

    /** For a scheduler whose statistics are missing. */
    public static Setup ofEngine(String engine) {
        return new Setup(engine, engine, null, 0, null, Event.UNKNOWN, Event.UNKNOWN, Event.UNKNOWN, 1, false, false);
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
