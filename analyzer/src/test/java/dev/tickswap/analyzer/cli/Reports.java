package dev.tickswap.analyzer.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.testing.Fork;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Runs {@code report} in the test's own JVM. */
final class Reports {
    private Reports() {}

    static Fork.Result run(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Tickswap.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(Stream.of("report"), Stream.of(arguments))
                        .map(Object::toString)
                        .toArray(String[]::new));
        return new Fork.Result(status, out.toString(), err.toString());
    }

    static JsonNode json(Object... paths) throws IOException {
        return parse(
                run(Stream.concat(Stream.of("--format=json"), Stream.of(paths)).toArray()));
    }

    static JsonNode parse(Fork.Result result) throws IOException {
        return new ObjectMapper().readTree(result.succeeded().out());
    }

    static List<JsonNode> list(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false).toList();
    }

    static List<String> warnings(JsonNode report) {
        return list(report.get("warnings")).stream().map(JsonNode::asText).toList();
    }

    /** Adds, fires and cancels. */
    static List<Long> counts(JsonNode totals) {
        return Stream.of("added", "fired", "cancelled")
                .map(key -> totals.required(key).asLong())
                .toList();
    }

    /** The findings that call for action. */
    static List<JsonNode> alarms(JsonNode report) {
        return list(report.get("findings")).stream()
                .filter(finding -> !finding.get("severity").asText().equals("info"))
                .toList();
    }
}
