package dev.tickswap.analyzer.html;

import dev.tickswap.analyzer.text.Units;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table that the reader can sort. Rows come most important first, since the last may be cut to save room.
 *
 * @param title true of the rows in any order
 * @param order a sentence on how the rows are ordered, which sorting replaces; or empty
 */
public record Grid(String title, String order, List<Column> columns, List<List<Cell>> rows) implements Block {
    /** A table that is too wide for the screen shows so many rows as cards, and a button for the rest. */
    public static final int FIRST_CARDS = 20;

    /** A heading, and how its column sorts; null where no order would mean anything. */
    public record Column(String heading, @Nullable Sort sort) {
        public static Column names(String heading) {
            return new Column(heading, Sort.by(heading, "A to Z", "Z to A", false));
        }

        /** Figures of one unit. The greatest is the interesting one, so they first sort downwards. */
        public static Column figures(String heading) {
            return new Column(heading, Sort.by(heading, "least first", "greatest first", true));
        }

        public static Column moments(String heading) {
            return new Column(heading, Sort.by("time", "earliest first", "most recent first", false));
        }
    }

    /** What the table says of its order in each direction, and which of them the first click gives. */
    public record Sort(String ascending, String descending, boolean descendsFirst) {
        public static Sort by(String key, String ascending, String descending, boolean descendsFirst) {
            String by = "Sorted by " + key + ", ";
            return new Sort(by + ascending, by + descending, descendsFirst);
        }
    }

    /**
     * One value in a row.
     *
     * @param detail a second line in small type, or empty
     * @param hint what pointing at the cell shows, as does the Details button; or empty
     * @param number what the cell sorts by, which also aligns it to the right; null for text
     * @param bar shares to draw under the text, or empty
     */
    public record Cell(
            String text,
            String detail,
            String hint,
            @Nullable Double number,
            Tone tone,
            List<Share> bar) {
        private static final String MISSING = "-";

        public static Cell of(String text) {
            return new Cell(text, "", "", null, Tone.PLAIN, List.of());
        }

        public static Cell number(String text, double number) {
            return new Cell(text, "", "", number, Tone.PLAIN, List.of());
        }

        public static Cell count(long count) {
            return number(Units.count(count), (double) count);
        }

        public static Cell duration(long nanos) {
            return number(Units.duration(nanos), (double) nanos);
        }

        /** A figure that does not exist. It sorts after all that do, in both directions. */
        public static Cell none() {
            return number(MISSING, Double.NaN);
        }

        /** The same in a column of text. */
        public static Cell noText() {
            return of(MISSING);
        }

        public boolean isMissing() {
            return text.equals(MISSING);
        }

        public Cell withDetail(String detail) {
            return new Cell(text, detail, hint, number, tone, bar);
        }

        public Cell withHint(String hint) {
            return new Cell(text, detail, hint, number, tone, bar);
        }

        public Cell withTone(Tone tone) {
            return new Cell(text, detail, hint, number, tone, bar);
        }

        public Cell withBar(List<Share> bar) {
            return new Cell(text, detail, hint, number, tone, bar);
        }
    }

    public boolean hasHints() {
        return rows.stream().flatMap(List::stream).anyMatch(cell -> !cell.hint().isEmpty());
    }

    public boolean isNumeric(int column) {
        return rows.stream().anyMatch(row -> row.get(column).number() != null);
    }
}
