package dev.tickswap.analyzer.agentless;

import dev.tickswap.analyzer.recording.Span;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stretch in which a scheduler's thread did not return to its queue to wait: one run of a task, or several back to
 * back.
 *
 * @param stack the one that was seen for longest; null if none was
 * @param activity what the thread did there, as {@code sleeping}
 * @param seenNanos how much of the stretch events and samples account for
 */
record Hold(long startNanos, long endNanos, @Nullable Stack stack, String activity, long seenNanos) {
    static final String COMPUTING = "computing";

    long nanos() {
        return endNanos - startNanos;
    }

    /** Empty if it is not known. */
    String task() {
        return stack == null ? "" : stack.task();
    }

    /** Empty if it is not known. */
    String place() {
        return stack == null ? "" : stack.place();
    }

    /** The same stretch, with the stack of another. */
    Hold in(Hold other) {
        return new Hold(startNanos, endNanos, other.stack, other.activity, seenNanos);
    }

    /** The part of it that lies in a span, if any does. */
    Optional<Hold> within(Span span) {
        Span part = span.within(new Span(startNanos, endNanos));
        return part.isEmpty()
                ? Optional.empty()
                : Optional.of(new Hold(part.fromNanos(), part.toNanos(), stack, activity, seenNanos));
    }

    /** Up to the end of a later hold. */
    Hold through(Hold later, boolean laterStack) {
        Hold shown = laterStack ? later : this;
        return new Hold(
                startNanos,
                Math.max(endNanos, later.endNanos),
                shown.stack,
                shown.activity,
                seenNanos + later.seenNanos);
    }
}
