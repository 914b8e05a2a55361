package dev.tickswap.analyzer.html;

import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Column;
import dev.tickswap.analyzer.table.Table;
import java.util.List;

/**
 * A table that the reader can sort. Rows come most important first, since the last may be cut to save room.
 *
 * @param title true of the rows in any order
 * @param order a sentence on how the rows are ordered, which sorting replaces; or empty
 */
public record Grid(String title, String order, List<Column> columns, List<List<Cell>> rows) implements Block {
    /** A table that is too wide for the screen shows so many rows as cards, and a button for the rest. */
    public static final int FIRST_CARDS = 20;

    /** The table without its empty columns, or nothing if it has no row. */
    public static List<Block> of(String title, String order, Table<?> table) {
        List<List<Cell>> rows = table.withoutEmptyColumns().rows();
        return rows.isEmpty() ? List.of() : List.of(new Grid(title, order, table.columns(), rows));
    }

    public boolean hasHints() {
        return rows.stream().flatMap(List::stream).anyMatch(cell -> !cell.hint().isEmpty());
    }
}
