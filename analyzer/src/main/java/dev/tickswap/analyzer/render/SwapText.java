package dev.tickswap.analyzer.render;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.config.SwapReply;
import dev.tickswap.core.config.SwapReply.Outcome;
import dev.tickswap.core.config.SwapReply.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/** What a swap moved, and what it did not and why. */
public final class SwapText {
    private static final int MAX_LISTED = 20;
    private static final int MAX_NAMED = 5;

    private SwapText() {}

    public static String text(long pid, SwapReply reply) {
        List<Row> moved = rows(reply, Outcome.MOVED);
        StringBuilder out = new StringBuilder(Terminal.paragraph("", "Process " + pid + ": " + summary(reply, moved)));
        if (!moved.isEmpty()) {
            out.append('\n').append(table(moved));
        }
        out.append('\n');
        grouped(
                out,
                moved.stream().filter(row -> !row.reason().isEmpty()).toList(),
                row -> "Moved to " + row.to() + " instead, because " + row.reason());
        grouped(
                out,
                rows(reply, Outcome.NOT_MOVED),
                row -> "Not moved, and still on " + row.to() + ", because " + row.reason());
        grouped(out, rows(reply, Outcome.UNCHANGED), row -> "Already on " + row.to());
        grouped(
                out,
                rows(reply, Outcome.RECORDED_ONLY),
                row -> "Not moved, because the kind " + row.kind() + " is only recorded");
        reply.notes().forEach(note -> out.append(Terminal.paragraph("", note)));
        return out.toString().stripTrailing() + "\n";
    }

    public static String json(long pid, SwapReply reply) {
        ObjectNode root = Json.document().put("pid", pid);
        ArrayNode schedulers = root.putArray("schedulers");
        for (Row row : reply.rows()) {
            schedulers
                    .addObject()
                    .put("id", row.id())
                    .put("name", row.name())
                    .put("kind", row.kind())
                    .put("createdAt", row.createdAt())
                    .put("outcome", row.outcome().toString())
                    .put("from", row.from())
                    .put("to", row.to())
                    .put("tasks", row.tasks())
                    .put("dropped", row.dropped())
                    .put("longestStallNanos", row.stallNanos())
                    .put("reason", row.reason().isEmpty() ? null : row.reason());
        }
        root.put("unlisted", reply.unlisted()).putPOJO("notes", reply.notes());
        return Json.write(root);
    }

    private static String summary(SwapReply reply, List<Row> moved) {
        if (reply.rows().isEmpty()) {
            return "no scheduler was found.";
        }
        long dropped = moved.stream().mapToLong(Row::dropped).sum();
        return "moved " + Units.count(moved.size()) + " of "
                + Units.count(reply.rows().size(), "scheduler")
                + (dropped == 0 ? "" : ", and freed " + Units.count(dropped, "cancelled task"))
                + "."
                + (reply.unlisted() == 0
                        ? ""
                        : " " + Units.count(reply.unlisted()) + " more got the same swap, and are not listed.");
    }

    private static String table(List<Row> moved) {
        Table table = new Table("Scheduler", "Kind", "From", "To", ">Tasks moved", ">Freed", ">Longest stall")
                .drop("Kind", "Longest stall", "From");
        moved.stream()
                .limit(MAX_LISTED)
                .forEach(row -> table.row(
                        Names.brief(row.name()),
                        row.kind(),
                        row.from().replace("engine=", ""),
                        row.to().replace("engine=", ""),
                        Units.count(row.tasks()),
                        Units.count(row.dropped()),
                        Units.duration(row.stallNanos())));
        return table + (moved.size() > MAX_LISTED ? "and " + Units.count(moved.size() - MAX_LISTED) + " more\n" : "");
    }

    /** One sentence for all the schedulers of which the same is to be said. */
    private static void grouped(StringBuilder out, List<Row> rows, Function<Row, String> statement) {
        rows.stream()
                .collect(groupingBy(statement, LinkedHashMap::new, toList()))
                .forEach((said, alike) -> out.append(Terminal.paragraph("", said + ": " + names(alike) + ".")));
    }

    private static String names(List<Row> rows) {
        return rows.stream()
                        .limit(MAX_NAMED)
                        .map(row -> Names.quoted(row.name()))
                        .collect(joining(", "))
                + (rows.size() > MAX_NAMED ? " and " + Units.count(rows.size() - MAX_NAMED) + " more" : "");
    }

    private static List<Row> rows(SwapReply reply, Outcome outcome) {
        return reply.rows().stream().filter(row -> row.outcome() == outcome).toList();
    }
}
