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
        boolean removeOnCancel) {

    public boolean gotRequestedEngine() {
        return engine.equals(requestedEngine);
    }
}
