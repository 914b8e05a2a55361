package dev.tickswap.analyzer.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Columns of terminal-safe text. A heading that starts with {@code >} aligns its column to the right, and marks it as
 * figures, which are never cut. To fit a width, a table cuts the middle out of very long text, then gives up the
 * columns that were named to {@link #drop}, and then cuts text further.
 */
public final class Table {
    private static final String GAP = "  ";
    private static final int READABLE_TEXT = 22;
    private static final int SHORTEST_TEXT = 7;

    private final List<String> headings;
    private final List<List<String>> rows = new ArrayList<>();
    private final List<Integer> droppable = new ArrayList<>();

    public Table(String... headings) {
        this.headings = List.of(headings);
        row(Stream.of(headings).map(heading -> heading.replaceFirst("^>", "")).toArray(String[]::new));
    }

    public Table row(String... cells) {
        if (cells.length != headings.size()) {
            throw new IllegalArgumentException(cells.length + " cells for the columns " + headings);
        }
        rows.add(Stream.of(cells).map(Terminal::safe).toList());
        return this;
    }

    /** Names the columns that may go if there is no room, the least useful first. */
    public Table drop(String... columns) {
        for (String heading : columns) {
            int column = rows.get(0).indexOf(heading.replaceFirst("^>", ""));
            if (column < 0) {
                throw new IllegalArgumentException(heading + " is not one of the columns " + headings);
            }
            droppable.add(column);
        }
        return this;
    }

    /** The headings and the rows, each line after {@code indent} and ended by a newline, fitted to the terminal. */
    public String render(String indent) {
        return render(indent, Terminal.columns());
    }

    /** The same for a given width. Only figures that may not be dropped can make a line longer. */
    public String render(String indent, int width) {
        int room = width - indent.length();
        List<Integer> columns =
                new ArrayList<>(IntStream.range(0, headings.size()).boxed().toList());
        for (Integer next : droppable) {
            if (length(columns, widths(columns, room, READABLE_TEXT)) > room) {
                columns.remove(next);
            }
        }
        int[] widths = widths(columns, room, SHORTEST_TEXT);
        StringBuilder out = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(indent);
            for (int column : columns) {
                String cell = Names.clipped(row.get(column), widths[column]);
                String padding = " ".repeat(Math.max(0, widths[column] - cell.length()));
                line.append(isFigures(column) ? padding + cell : cell + padding).append(GAP);
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
        return out.toString();
    }

    /** Narrows the widest text, down to {@code least}, until the columns fit. */
    private int[] widths(List<Integer> columns, int room, int least) {
        int[] widths = new int[headings.size()];
        for (List<String> row : rows) {
            columns.forEach(column ->
                    widths[column] = Math.max(widths[column], row.get(column).length()));
        }
        for (int excess = length(columns, widths) - room; excess > 0; excess--) {
            columns.stream()
                    .filter(column -> !isFigures(column) && widths[column] > least)
                    .max(Comparator.comparingInt(column -> widths[column]))
                    .ifPresent(widest -> widths[widest]--);
        }
        return widths;
    }

    private static int length(List<Integer> columns, int[] widths) {
        return columns.stream()
                        .mapToInt(column -> widths[column] + GAP.length())
                        .sum()
                - GAP.length();
    }

    private boolean isFigures(int column) {
        return headings.get(column).startsWith(">");
    }

    @Override
    public String toString() {
        return render("");
    }
}
