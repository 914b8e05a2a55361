package dev.tickswap.analyzer.render;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.protocol.SwapReply;
import dev.tickswap.core.protocol.SwapReply.Outcome;
import dev.tickswap.core.protocol.SwapReply.Row;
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
        StringBuilder out = new StringBuilder(Terminal.paragraph("Process " + pid + ": " + summary(reply, moved)));
        if (!moved.isEmpty()) {
            out.append('\n')
                    .append(table(moved.stream().limit(MAX_LISTED).toList()).render(""));
            out.append(moved.size() > MAX_LISTED ? "and " + Units.count(moved.size() - MAX_LISTED) + " more\n" : "");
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
        out.append(Terminal.paragraphs("", reply.notes()));
        return out.toString().stripTrailing() + "\n";
    }

    public static String json(long pid, SwapReply reply) {
        return Json.write(Json.document()
                .put("pid", pid)
                .putPOJO("schedulers", table(reply.rows()).json())
                .put("unlisted", reply.unlisted())
                .putPOJO("notes", reply.notes()));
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

    private static Table<Row> table(List<Row> rows) {
        return new Table<>(rows)
                .field("id", Row::id)
                .names("Scheduler", row -> Cell.code(row.name()))
                .key("name")
                .text("Kind", Row::kind)
                .key("kind")
                .field("createdAt", Row::createdAt)
                .field("outcome", row -> row.outcome().toString())
                .names("From", row -> Cell.of(row.from(), row.from().replace("engine=", "")))
                .key("from")
                .names("To", row -> Cell.of(row.to(), row.to().replace("engine=", "")))
                .key("to")
                .count("Tasks moved", Row::tasks)
                .key("tasks")
                .count("Freed", Row::dropped)
                .key("dropped")
                .duration("Longest stall", Row::stallNanos)
                .key("longestStallNanos")
                .field("reason", row -> row.reason().isEmpty() ? null : row.reason())
                .drop("Kind", "Longest stall", "From");
    }

    /** One sentence for all the schedulers of which the same is to be said. */
    private static void grouped(StringBuilder out, List<Row> rows, Function<Row, String> statement) {
        rows.stream()
                .collect(groupingBy(statement, LinkedHashMap::new, toList()))
                .forEach((said, alike) -> out.append(Terminal.paragraph(said + ": " + names(alike) + ".")));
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
