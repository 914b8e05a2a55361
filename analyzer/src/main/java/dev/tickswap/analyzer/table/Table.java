package dev.tickswap.analyzer.table;

import dev.tickswap.analyzer.text.Terminal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A row for each item, declared a column at a time. {@link #render} lays it out for a terminal, {@link #json} gives
 * the columns that have a key, and {@code html.Grid} puts it on a page.
 */
public final class Table<T> {
    private final List<T> items;
    private final List<Column> columns = new ArrayList<>();
    private final List<Function<T, Cell>> cells = new ArrayList<>();
    private final Map<String, Function<T, @Nullable Object>> fields = new LinkedHashMap<>();
    private List<String> droppable = List.of();

    public Table(List<T> items) {
        this.items = items;
    }

    public Table<T> add(Column column, Function<T, Cell> cell) {
        columns.add(column);
        cells.add(cell);
        return this;
    }

    public Table<T> text(String heading, Function<T, String> text) {
        return names(heading, text.andThen(Cell::of));
    }

    public Table<T> names(String heading, Function<T, Cell> cell) {
        return add(Column.names(heading), cell);
    }

    public Table<T> figures(String heading, Function<T, Cell> cell) {
        return add(Column.figures(heading), cell);
    }

    public Table<T> count(String heading, ToLongFunction<T> count) {
        return figures(heading, item -> Cell.count(count.applyAsLong(item)));
    }

    public Table<T> duration(String heading, ToLongFunction<T> nanos) {
        return figures(heading, item -> Cell.duration(nanos.applyAsLong(item)));
    }

    /** Puts the last column's values into the JSON under this key. */
    public Table<T> key(String key) {
        Function<T, Cell> last = cells.get(cells.size() - 1);
        return field(key, item -> last.apply(item).value());
    }

    /** A value that only the JSON has. */
    public Table<T> field(String key, Function<T, @Nullable Object> value) {
        fields.put(key, value);
        return this;
    }

    /** Names the columns that a narrow terminal gives up, the least useful first. */
    public Table<T> drop(String... headings) {
        droppable = List.of(headings);
        return this;
    }

    /** A table of these columns, in this order and in this case. Of two with one heading, it takes the later. */
    public Table<T> only(String... headings) {
        List<String> all = columns.stream()
                .map(column -> column.heading().toLowerCase(Locale.ROOT))
                .toList();
        Table<T> some = new Table<>(items);
        for (String heading : headings) {
            int index = all.lastIndexOf(heading.toLowerCase(Locale.ROOT));
            some.add(
                    new Column(
                            heading,
                            columns.get(index).isFigures(),
                            columns.get(index).sort()),
                    cells.get(index));
        }
        return some;
    }

    /** Removes each column in which no item has a value. */
    public Table<T> withoutEmptyColumns() {
        for (int index = columns.size() - 1; index >= 0; index--) {
            if (items.stream().map(cells.get(index)).allMatch(Cell::isMissing)) {
                columns.remove(index);
                cells.remove(index);
            }
        }
        return this;
    }

    public List<Column> columns() {
        return List.copyOf(columns);
    }

    public List<List<Cell>> rows() {
        return items.stream()
                .map(item -> cells.stream().map(cell -> cell.apply(item)).toList())
                .toList();
    }

    public List<Map<String, @Nullable Object>> json() {
        List<Map<String, @Nullable Object>> objects = new ArrayList<>();
        for (T item : items) {
            Map<String, @Nullable Object> object = new LinkedHashMap<>();
            fields.forEach((key, value) -> object.put(key, value.apply(item)));
            objects.add(object);
        }
        return objects;
    }

    /** The headings and the rows, each line after {@code indent} and ended by a newline, fitted to the terminal. */
    public String render(String indent) {
        return render(indent, Terminal.columns());
    }

    /** The same for a given width. Only figures that may not be dropped can make a line longer. */
    public String render(String indent, int width) {
        return new TerminalLayout(columns, rows(), width - indent.length()).render(indent, droppable);
    }
}
