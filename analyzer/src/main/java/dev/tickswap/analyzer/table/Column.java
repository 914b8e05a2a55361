package dev.tickswap.analyzer.table;

import org.jspecify.annotations.Nullable;

/**
 * A table's heading.
 *
 * @param isFigures figures are aligned to the right, and never cut
 * @param sort how a page sorts by the column; null where no order would mean anything
 */
public record Column(
        String heading, boolean isFigures, @Nullable Sort sort) {
    /** What the table says of its order in each direction, and which of them the first click gives. */
    public record Sort(String ascending, String descending, boolean descendsFirst) {
        public static Sort by(String key, String ascending, String descending, boolean descendsFirst) {
            String by = "Sorted by " + key + ", ";
            return new Sort(by + ascending, by + descending, descendsFirst);
        }
    }

    public static Column names(String heading) {
        return new Column(heading, false, Sort.by(heading, "A to Z", "Z to A", false));
    }

    /** Figures of one unit. The greatest is the interesting one, so they first sort downwards. */
    public static Column figures(String heading) {
        return new Column(heading, true, Sort.by(heading, "least first", "greatest first", true));
    }

    public static Column moments(String heading) {
        return new Column(heading, true, Sort.by("time", "earliest first", "most recent first", false));
    }
}
