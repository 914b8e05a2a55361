package dev.tickswap.analyzer.watch;

import dev.tickswap.analyzer.render.EngineText;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.State;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A frame as lines of text, fitted to a width and a height. */
final class FrameText {
    private static final int SHORTEST_NAME = 12;
    /** With less room than this beside the figures, the running task gets a line of its own. */
    private static final int ROOM_FOR_TASK = 30;

    /** A narrow terminal gives these up in turn. The name and the 99th percentile always stay. */
    private static final List<Column> LEAST_USEFUL_FIRST = List.of(
            Column.P50, Column.CASCADES, Column.CANCELLED, Column.ADDS, Column.FIRES, Column.ENGINE, Column.DEPTH);

    private enum Column {
        ENGINE,
        DEPTH,
        CANCELLED,
        ADDS,
        FIRES,
        P50,
        P99,
        CASCADES
    }

    /** A row of the table, and what its last column says. */
    private record Line(Frame.Row row, String name, String remark) {}

    private FrameText() {}

    /** Every scheduler, for a pipe or a file. */
    static List<String> whole(long pid, Frame frame, int width) {
        return lines(title(pid, frame), frame, width, Integer.MAX_VALUE);
    }

    /** At most {@code height} lines of at most {@code width} characters. */
    static List<String> fitted(long pid, Frame frame, int width, int height) {
        String title = title(pid, frame);
        String helpful = title + ". Ctrl-C quits";
        return lines(helpful.length() <= width ? helpful : title, frame, width, height);
    }

    private static List<String> lines(String title, Frame frame, int width, int height) {
        List<List<Line>> schedulers =
                frame.rows().stream().limit(height).map(FrameText::linesOf).toList();
        List<Line> all = schedulers.stream().flatMap(List::stream).toList();
        Set<Column> columns = columnsThatFit(all, width);
        int figuresWidth = longest(table(all, columns, SHORTEST_NAME, false)) - nameWidth(all);
        boolean beside = width - figuresWidth >= 2 * ROOM_FOR_TASK;
        int nameWidth = Math.max(SHORTEST_NAME, width - figuresWidth - (beside ? ROOM_FOR_TASK : 0));
        List<String> table = table(all, columns, nameWidth, beside);
        List<String> lines = new ArrayList<>(List.of(title, table.get(0)));
        int inTable = 1;
        for (int index = 0; index < frame.rows().size(); index++) {
            List<String> own = new ArrayList<>();
            for (Line line : schedulers.get(index)) {
                own.add(table.get(inTable++));
                if (!beside && !line.remark().isEmpty()) {
                    own.add("  " + Terminal.safe(line.remark()));
                }
            }
            own.addAll(deaths(frame.rows().get(index).deaths()));
            if (lines.size() + own.size() + (index + 1 < frame.rows().size() ? 1 : 0) > height) {
                lines.add("and " + Units.count(frame.rows().size() - index) + " more");
                break;
            }
            lines.addAll(own);
        }
        return lines.stream()
                .limit(height)
                .map(line -> line.substring(0, Math.min(width, line.length())))
                .toList();
    }

    private static List<Line> linesOf(Frame.Row row) {
        String name = Terminal.safe(row.stats().name());
        return Stream.concat(
                        Stream.of(new Line(row, name, running(row.stats()))),
                        row.earlier().stream().map(past -> new Line(past, name, until(past.stats(), row.stats()))))
                .toList();
    }

    /** A line on the latest, if there is one. */
    private static List<String> deaths(List<Event.Failure> deaths) {
        if (deaths.isEmpty()) {
            return List.of();
        }
        Event.Failure latest = deaths.get(deaths.size() - 1);
        return List.of(Terminal.safe("  dead%s: %s threw %s at %s"
                .formatted(
                        deaths.size() > 1 ? " (the latest of " + Units.count(deaths.size()) + ")" : "",
                        Names.brief(latest.task()),
                        Names.brief(latest.exception()),
                        Clock.dateAndTime(latest.failedEpochMillis() * 1_000_000))));
    }

    private static Set<Column> columnsThatFit(List<Line> lines, int width) {
        Set<Column> columns = EnumSet.allOf(Column.class);
        for (Column column : LEAST_USEFUL_FIRST) {
            if (longest(table(lines, columns, SHORTEST_NAME, false)) <= width) {
                break;
            }
            columns.remove(column);
        }
        return columns;
    }

    private static int nameWidth(List<Line> lines) {
        int longest = longest(lines.stream().map(Line::name).toList());
        return Math.min(SHORTEST_NAME, Math.max("SCHEDULER".length(), longest));
    }

    private static String title(long pid, Frame frame) {
        return Clock.time(frame.timeNanos()) + " process " + pid + ": "
                + Units.count(frame.rows().size(), "scheduler");
    }

    private static List<String> table(List<Line> lines, Set<Column> columns, int nameWidth, boolean withRemark) {
        Table<Line> table = new Table<>(lines).text("SCHEDULER", line -> shortened(line.name(), nameWidth));
        for (Column column : columns) {
            String heading = heading(column, columns);
            if (column == Column.ENGINE) {
                table.text(heading, line -> cell(column, line.row()));
            } else {
                table.figures(heading, line -> Cell.of(cell(column, line.row())));
            }
        }
        if (withRemark) {
            table.text("RUNNING", Line::remark);
        }
        return table.render("", Integer.MAX_VALUE).lines().toList();
    }

    private static String heading(Column column, Set<Column> shown) {
        return switch (column) {
            case ENGINE -> "ENGINE";
            case DEPTH -> "DEPTH";
            case CANCELLED -> "CANC";
            case ADDS -> "ADDS/S";
            case FIRES -> "FIRES/S";
            case P50 -> "SKEW-P50";
            case P99 -> shown.contains(Column.P50) ? "P99" : "SKEW-P99";
            case CASCADES -> "CASC/S";
        };
    }

    private static String cell(Column column, Frame.Row row) {
        Event.Stats stats = row.stats();
        return switch (column) {
            case ENGINE ->
                stats.kind().isSwappable()
                        ? stats.setup().engine() + (stats.setup().gotRequestedEngine() ? "" : "*")
                        : stats.kind().toString();
            case DEPTH -> Units.count(stats.depth());
            case CANCELLED -> Units.percent((double) stats.cancelledHeld(), (double) stats.depth());
            case ADDS -> rate(row.addsPerSecond());
            case FIRES -> rate(row.firesPerSecond());
            case P50 -> skew(row, row.skewP50Nanos());
            case P99 -> skew(row, row.skewP99Nanos());
            case CASCADES -> Double.isNaN(row.addsPerSecond()) ? "-" : Units.duration(row.cascadeNanosPerSecond());
        };
    }

    private static String rate(double perSecond) {
        if (Double.isNaN(perSecond)) {
            return "-";
        }
        return perSecond >= 10 ? Units.count(Math.round(perSecond)) : Units.decimal(Math.round(perSecond * 10) / 10.0);
    }

    private static String skew(Frame.Row row, long nanos) {
        return row.skewCount() == 0 ? "-" : (row.estimated() ? "~" : "") + Units.duration(nanos);
    }

    private static String running(Event.Stats stats) {
        Event.Stats.Run run = stats.longestRun();
        if (run == null) {
            return stats.state() == State.RUNNING ? "" : "(" + stats.state() + ")";
        }
        // The package would push the class off the screen.
        return Units.duration(run.forNanos()) + " in " + Names.withoutPackage(run.task())
                + (stats.running() > 1 ? " and " + (stats.running() - 1) + " more" : "");
    }

    /** Names the options that were different then, as the engine may be the same. */
    private static String until(Event.Stats past, Event.Stats now) {
        boolean sameEngine = past.setup().engine().equals(now.setup().engine());
        List<String> parts = new ArrayList<>(EngineText.options(past.setup()));
        parts.removeAll(EngineText.options(now.setup()));
        parts.removeIf(option -> !sameEngine && option.matches("(tick|slots)=.*"));
        parts.add(0, "until " + Clock.time(past.timeNanos()));
        return "(" + String.join(", ", parts) + ")";
    }

    /** Keeps the end, where names that begin alike differ. */
    private static String shortened(String name, int width) {
        return name.length() <= width ? name : ".." + name.substring(name.length() - width + 2);
    }

    private static int longest(List<String> lines) {
        return lines.stream().mapToInt(String::length).max().orElse(0);
    }
}
