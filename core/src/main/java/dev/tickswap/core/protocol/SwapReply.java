package dev.tickswap.core.protocol;

import java.util.List;
import java.util.Locale;

/**
 * What became of a {@link Request.Swap}.
 *
 * @param rows the schedulers that the request was about, those that did not move first
 * @param unlisted how many more there were than {@link #MAX_ROWS}
 * @param notes whole sentences
 */
public record SwapReply(List<Row> rows, int unlisted, List<String> notes) implements Reply {
    /** A reply is built in the application's heap. */
    public static final int MAX_ROWS = 2_000;

    /** In the order in which rows are listed. */
    public enum Outcome {
        /** It could not be given the settings; the reason says why. */
        NOT_MOVED,
        MOVED,
        /** It had the settings already. */
        UNCHANGED,
        /** No engine can stand behind its kind. */
        RECORDED_ONLY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * One scheduler.
     *
     * @param from its settings before, as options
     * @param to its settings now
     * @param tasks the pending tasks that moved
     * @param dropped the cancelled tasks that were freed
     * @param stallNanos the longest that the move held the queue's lock
     * @param reason why it does not have what was asked for; else empty
     */
    public record Row(
            long id,
            String name,
            String kind,
            String createdAt,
            Outcome outcome,
            String from,
            String to,
            long tasks,
            long dropped,
            long stallNanos,
            String reason) {}
}
