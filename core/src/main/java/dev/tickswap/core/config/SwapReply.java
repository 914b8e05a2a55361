package dev.tickswap.core.config;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * What became of a {@link SwapRequest}.
 *
 * @param rows the schedulers that the request was about, those that did not move first
 * @param unlisted how many more there were than {@link #MAX_ROWS}
 * @param notes whole sentences
 */
public record SwapReply(List<Row> rows, int unlisted, List<String> notes) {
    /** A reply stays in the application's heap for a while. */
    public static final int MAX_ROWS = 2_000;

    /** In the order in which rows are listed. */
    public enum Outcome {
        /** It could not be given the settings; the reason says why. */
        NOT_MOVED,
        MOVED,
        /** It had the settings already. */
        UNCHANGED,
        /** No engine can stand behind its kind. */
        RECORDED_ONLY;

        @Override
        public String toString() {
            return Values.spelling(this);
        }
    }

    /**
     * One scheduler.
     *
     * @param from its settings before, as options
     * @param to its settings now
     * @param tasks the pending tasks that moved
     * @param dropped the cancelled tasks that were freed
     * @param stallNanos the longest that the move held the queue's lock
     * @param reason why it does not have what was asked for; else empty
     */
    public record Row(
            long id,
            String name,
            String kind,
            String createdAt,
            Outcome outcome,
            String from,
            String to,
            long tasks,
            long dropped,
            long stallNanos,
            String reason) {}

    /** As the text of a properties file, so that a later release can add keys. */
    public String encode() {
        Properties fields = new Properties();
        fields.setProperty("unlisted", Integer.toString(unlisted));
        for (int index = 0; index < notes.size(); index++) {
            fields.setProperty("note." + index, notes.get(index));
        }
        for (int index = 0; index < rows.size(); index++) {
            Row row = rows.get(index);
            fields.setProperty(index + ".id", Long.toString(row.id()));
            fields.setProperty(index + ".name", row.name());
            fields.setProperty(index + ".kind", row.kind());
            fields.setProperty(index + ".createdAt", row.createdAt());
            fields.setProperty(index + ".outcome", row.outcome().name());
            fields.setProperty(index + ".from", row.from());
            fields.setProperty(index + ".to", row.to());
            fields.setProperty(index + ".tasks", Long.toString(row.tasks()));
            fields.setProperty(index + ".dropped", Long.toString(row.dropped()));
            fields.setProperty(index + ".stall", Long.toString(row.stallNanos()));
            fields.setProperty(index + ".reason", row.reason());
        }
        StringWriter text = new StringWriter();
        try {
            fields.store(text, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    public static SwapReply decode(String text) throws IOException {
        Properties fields = new Properties();
        fields.load(new StringReader(text));
        List<String> notes = new ArrayList<>();
        while (fields.containsKey("note." + notes.size())) {
            notes.add(fields.getProperty("note." + notes.size(), ""));
        }
        List<Row> rows = new ArrayList<>();
        for (int index = 0; fields.containsKey(index + ".id"); index++) {
            rows.add(new Row(
                    Long.parseLong(fields.getProperty(index + ".id", "0")),
                    fields.getProperty(index + ".name", ""),
                    fields.getProperty(index + ".kind", ""),
                    fields.getProperty(index + ".createdAt", ""),
                    Outcome.valueOf(fields.getProperty(index + ".outcome", "")),
                    fields.getProperty(index + ".from", ""),
                    fields.getProperty(index + ".to", ""),
                    Long.parseLong(fields.getProperty(index + ".tasks", "0")),
                    Long.parseLong(fields.getProperty(index + ".dropped", "0")),
                    Long.parseLong(fields.getProperty(index + ".stall", "0")),
                    fields.getProperty(index + ".reason", "")));
        }
        return new SwapReply(
                List.copyOf(rows), Integer.parseInt(fields.getProperty("unlisted", "0")), List.copyOf(notes));
    }
}
