package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Grid;
import dev.tickswap.analyzer.html.Grid.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Builds a page's table from a list of items, a column at a time. */
final class Columns<T> {
    private final List<T> items;
    private final List<Grid.Column> columns = new ArrayList<>();
    private final List<Function<T, Cell>> cells = new ArrayList<>();

    Columns(List<T> items) {
        this.items = items;
    }

    /** A column in which no item has a value is left out. */
    Columns<T> add(Grid.Column column, Function<T, Cell> cell) {
        if (items.stream().map(cell).anyMatch(value -> !value.isMissing())) {
            columns.add(column);
            cells.add(cell);
        }
        return this;
    }

    Columns<T> names(String heading, Function<T, Cell> cell) {
        return add(Grid.Column.names(heading), cell);
    }

    Columns<T> figures(String heading, Function<T, Cell> cell) {
        return add(Grid.Column.figures(heading), cell);
    }

    Columns<T> count(String heading, ToLongFunction<T> count) {
        return figures(heading, item -> Cell.count(count.applyAsLong(item)));
    }

    Columns<T> duration(String heading, ToLongFunction<T> nanos) {
        return figures(heading, item -> Cell.duration(nanos.applyAsLong(item)));
    }

    /** One figure of a distribution, which may be empty. */
    Columns<T> figure(String heading, Function<T, Distribution> values, ToLongFunction<Distribution> figure) {
        return figures(heading, item -> {
            Distribution distribution = values.apply(item);
            long nanos = figure.applyAsLong(distribution);
            // Under sampling, the maximum is known even if no fire was recorded.
            return distribution.count() == 0 && nanos == 0 ? Cell.none() : Cell.duration(nanos);
        });
    }

    /** The table, or nothing if it would have no row. {@link Grid} says what the two texts are. */
    List<Block> table(String title, String order) {
        List<List<Cell>> rows = items.stream()
                .map(item -> cells.stream().map(cell -> cell.apply(item)).toList())
                .toList();
        return rows.isEmpty() ? List.of() : List.of(new Grid(title, order, List.copyOf(columns), rows));
    }
}
