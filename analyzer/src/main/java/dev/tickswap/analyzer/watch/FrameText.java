package dev.tickswap.analyzer.watch;

import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.text.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;

/** A frame as lines of text: whole for a pipe, or fitted to a terminal. */
final class FrameText {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss").withZone(ZoneId.systemDefault());
    private static final int SHORTEST_NAME = 9;
    /** With less room than this beside the figures, the running task gets a line of its own. */
    private static final int ROOM_FOR_TASK = 30;

    private FrameText() {}

    static List<String> whole(long pid, Frame frame) {
        List<String> lines = new ArrayList<>(List.of(title(pid, frame)));
        lines.addAll(table(frame.rows(), Integer.MAX_VALUE, true));
        return lines;
    }

    /** At most {@code height} lines of at most {@code width} characters. */
    static List<String> fitted(long pid, Frame frame, int width, int height) {
        List<Frame.Row> rows =
                frame.rows().subList(0, Math.min(height, frame.rows().size()));
        int figuresWidth = longest(table(rows, SHORTEST_NAME, false)) - SHORTEST_NAME;
        boolean taskBeside = width - figuresWidth >= 2 * ROOM_FOR_TASK;
        int nameWidth = Math.max(SHORTEST_NAME, width - figuresWidth - (taskBeside ? ROOM_FOR_TASK : 0));
        List<String> table = table(rows, nameWidth, taskBeside);
        List<String> lines = new ArrayList<>(List.of(title(pid, frame) + ". Ctrl-C quits", table.get(0)));
        for (int index = 0; index < frame.rows().size(); index++) {
            String running = taskBeside ? "" : running(frame.rows().get(index).stats());
            int below = (running.isEmpty() ? 0 : 1) + (index + 1 < frame.rows().size() ? 1 : 0);
            if (lines.size() + 1 + below > height) {
                lines.add("and " + Units.count(frame.rows().size() - index) + " more");
                break;
            }
            lines.add(table.get(index + 1));
            if (!running.isEmpty()) {
                lines.add("  " + Terminal.safe(running));
            }
        }
        return lines.stream()
                .limit(height)
                .map(line -> line.substring(0, Math.min(width, line.length())))
                .toList();
    }

    private static String title(long pid, Frame frame) {
        return CLOCK.format(Instant.ofEpochSecond(0, frame.timeNanos())) + " process " + pid + ": "
                + Units.count(frame.rows().size(), "scheduler");
    }

    private static List<String> table(List<Frame.Row> rows, int nameWidth, boolean withTask) {
        Table table = new Table(
                "SCHEDULER",
                "ENGINE",
                ">DEPTH",
                ">CANC",
                ">ADDS/S",
                ">FIRES/S",
                ">SKEW-P50",
                ">P99",
                ">CASC/S",
                withTask ? "RUNNING" : "");
        for (Frame.Row row : rows) {
            Event.Stats stats = row.stats();
            table.row(
                    shortened(Terminal.safe(stats.name()), nameWidth),
                    stats.setup().engine() + (stats.setup().gotRequestedEngine() ? "" : "*"),
                    Units.count(stats.depth()),
                    Units.percent((double) stats.cancelledHeld(), (double) stats.depth()),
                    rate(row.addsPerSecond()),
                    rate(row.firesPerSecond()),
                    skew(row, row.skewP50Nanos()),
                    skew(row, row.skewP99Nanos()),
                    Units.duration(row.cascadeNanosPerSecond()),
                    withTask ? running(stats) : "");
        }
        return table.toString().lines().toList();
    }

    private static String rate(double perSecond) {
        return perSecond >= 10 ? Units.count(Math.round(perSecond)) : Units.decimal(Math.round(perSecond * 10) / 10.0);
    }

    private static String skew(Frame.Row row, long nanos) {
        return row.skewCount() == 0 ? "-" : (row.stats().setup().sample() > 1 ? "~" : "") + Units.duration(nanos);
    }

    private static String running(Event.Stats stats) {
        Event.Stats.Run run = stats.longestRun();
        if (run == null) {
            return stats.state().equals("running") ? "" : "(" + stats.state() + ")";
        }
        // The package would push the class off the screen.
        return Units.duration(run.forNanos()) + " in " + run.task().replaceFirst("^(\\p{Ll}\\w*\\.)+(?=\\p{Lu})", "")
                + (stats.running() > 1 ? " and " + (stats.running() - 1) + " more" : "");
    }

    /** Keeps the end, where names that begin alike differ. */
    private static String shortened(String name, int width) {
        return name.length() <= width ? name : ".." + name.substring(name.length() - width + 2);
    }

    private static int longest(List<String> lines) {
        return lines.stream().mapToInt(String::length).max().orElse(0);
    }
}
