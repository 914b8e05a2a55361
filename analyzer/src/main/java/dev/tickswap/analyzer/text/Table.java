package dev.tickswap.analyzer.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Columns of terminal-safe text. A heading that starts with {@code >} aligns its column to the right. */
public final class Table {
    private final List<String> headings;
    private final List<List<String>> rows = new ArrayList<>();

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

    /** The headings and the rows, each line after {@code indent} and ended by a newline. */
    public String render(String indent) {
        int[] widths = new int[headings.size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        StringBuilder out = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(indent);
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - row.get(i).length());
                line.append(headings.get(i).startsWith(">") ? padding + row.get(i) : row.get(i) + padding)
                        .append("  ");
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
        return out.toString();
    }

    @Override
    public String toString() {
        return render("");
    }
}
