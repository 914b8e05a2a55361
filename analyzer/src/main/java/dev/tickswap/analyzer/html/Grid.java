package dev.tickswap.analyzer.html;

import dev.tickswap.analyzer.text.Units;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that sorts by any column. Rows come most important first, since the last may be cut to save room. */
public record Grid(String title, List<String> headings, List<List<Cell>> rows) implements Block {
    /**
     * One value in a row.
     *
     * @param detail a second line in small type, or empty
     * @param hint what pointing at the cell shows, or empty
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

        /** A figure that does not exist. It sorts below all that do. */
        public static Cell none() {
            return number("-", Double.NEGATIVE_INFINITY);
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

    public boolean isNumeric(int column) {
        return rows.stream().anyMatch(row -> row.get(column).number() != null);
    }
}
