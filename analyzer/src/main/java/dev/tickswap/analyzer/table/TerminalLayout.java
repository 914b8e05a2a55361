package dev.tickswap.analyzer.table;

import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Terminal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fits a table to a width. It cuts the middle out of very long text, then gives up columns, and then cuts text further.
 */
final class TerminalLayout {
    private static final String GAP = "  ";
    private static final int READABLE_TEXT = 22;
    private static final int SHORTEST_TEXT = 7;

    private final List<Column> columns;
    private final List<List<String>> lines = new ArrayList<>();
    private final List<Integer> shown;
    private final int room;

    TerminalLayout(List<Column> columns, List<List<Cell>> rows, int room) {
        this.columns = columns;
        this.room = room;
        this.shown = new ArrayList<>(IntStream.range(0, columns.size()).boxed().toList());
        lines.add(columns.stream().map(Column::heading).map(Terminal::safe).toList());
        rows.forEach(row ->
                lines.add(row.stream().map(Cell::text).map(Terminal::safe).toList()));
    }

    String render(String indent, List<String> droppable) {
        for (String heading : droppable) {
            if (length(widths(READABLE_TEXT)) > room) {
                shown.removeIf(column -> columns.get(column).heading().equals(heading));
            }
        }
        int[] widths = widths(SHORTEST_TEXT);
        StringBuilder out = new StringBuilder();
        for (List<String> cells : lines) {
            StringBuilder line = new StringBuilder(indent);
            for (int column : shown) {
                String cell = Names.clipped(cells.get(column), widths[column]);
                String padding = " ".repeat(Math.max(0, widths[column] - cell.length()));
                line.append(columns.get(column).isFigures() ? padding + cell : cell + padding)
                        .append(GAP);
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
        return out.toString();
    }

    /** Narrows the widest text, down to {@code least}, until the columns fit. */
    private int[] widths(int least) {
        int[] widths = new int[columns.size()];
        for (List<String> cells : lines) {
            shown.forEach(column ->
                    widths[column] = Math.max(widths[column], cells.get(column).length()));
        }
        for (int excess = length(widths) - room; excess > 0; excess--) {
            shown.stream()
                    .filter(column -> !columns.get(column).isFigures() && widths[column] > least)
                    .max(Comparator.comparingInt(column -> widths[column]))
                    .ifPresent(widest -> widths[widest]--);
        }
        return widths;
    }

    private int length(int[] widths) {
        return shown.stream().mapToInt(column -> widths[column] + GAP.length()).sum() - GAP.length();
    }
}
