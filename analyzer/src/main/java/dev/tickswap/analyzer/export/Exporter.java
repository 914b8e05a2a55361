package dev.tickswap.analyzer.export;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.core.event.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Streams recordings out as rows, one recording after another and each in its file's order. */
public final class Exporter {
    private static final int REMEMBERED_CELLS = 10_000;

    private final Format format;
    private final JsonGenerator out;
    /** A few names fill nearly every row, and making one safe costs more than writing it. */
    private final Map<String, String> cells = new HashMap<>();

    private Exporter(Format format, JsonGenerator out) {
        this.format = format;
        this.out = out;
    }

    /**
     * Writes all the rows and closes {@code out}.
     *
     * @param progress told how many more bytes have been read
     * @return a warning for each recording that is incomplete or was left out
     * @throws UnusableInputException if no recording could be used
     */
    public static List<String> export(Recordings recordings, Format format, OutputStream out, LongConsumer progress)
            throws IOException {
        Exporter exporter = new Exporter(format, format.open(out));
        List<String> warnings = new ArrayList<>(recordings.warnings());
        List<String> problems = new ArrayList<>();
        for (Recording recording : recordings.all()) {
            RecordingRows rows = exporter.new RecordingRows(recording);
            try {
                warnings.addAll(recording.readWithRawEvidence(rows, progress));
            } catch (UnusableInputException e) {
                problems.add(String.valueOf(e.getMessage()));
                warnings.add(e.getMessage() + (rows.sawAgent ? " (exported in part)" : " (left out)"));
            } catch (UncheckedIOException e) {
                throw requireNonNull(e.getCause());
            }
        }
        if (problems.size() == recordings.all().size()) {
            throw Recordings.noneUsable(problems);
        }
        exporter.out.close();
        return warnings;
    }

    private String cell(String text) {
        if (cells.size() == REMEMBERED_CELLS) {
            cells.clear();
        }
        return cells.computeIfAbsent(text, format::cell);
    }

    private final class RecordingRows implements Consumer<Event>, Rows.Sink {
        private final String source;
        private final long startNanos;
        private final Recording recording;
        /** The JDK's events wait for the agent's first, since a recording without the agent is left out whole. */
        private final List<Event> waiting = new ArrayList<>();

        private boolean sawAgent;

        RecordingRows(Recording recording) {
            this.source = recording.source();
            this.startNanos = recording.wholeSpan().fromNanos();
            this.recording = recording;
        }

        @Override
        public void accept(Event event) {
            if (!(event instanceof Event.Agent && recording.isStretch())
                    || recording.span().contains(event.timeNanos())) {
                waiting.add(event);
            }
            sawAgent |= event instanceof Event.OfScheduler || event instanceof Event.Agent;
            if (sawAgent) {
                try {
                    for (Event one : waiting) {
                        Rows.write(one, this);
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                waiting.clear();
            }
        }

        @Override
        public Rows.Sink start(String name, Event event) throws IOException {
            out.writeStartObject();
            return put(Column.EVENT, name)
                    .put(Column.SOURCE, source)
                    .put(Column.RECORDING_START_NANOS, startNanos)
                    .put(Column.TIME_NANOS, event.timeNanos());
        }

        @Override
        public Rows.Sink put(Column column, long value) throws IOException {
            out.writeFieldName(column.key());
            out.writeNumber(value);
            return this;
        }

        @Override
        public Rows.Sink put(Column column, boolean value) throws IOException {
            out.writeFieldName(column.key());
            out.writeBoolean(value);
            return this;
        }

        @Override
        public Rows.Sink put(Column column, @Nullable String value) throws IOException {
            if (value != null && !value.isEmpty()) {
                out.writeFieldName(column.key());
                out.writeString(cell(value));
            }
            return this;
        }

        @Override
        public void end() throws IOException {
            format.endRow(out);
        }
    }
}
