package dev.tickswap.analyzer.export;

import static java.util.Objects.requireNonNull;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.core.event.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Streams recordings out, one after another and each in its file's order. */
public final class Exporter implements Consumer<Event> {
    /** Puts events into one of the formats. Closing it ends the output, and is left out after a failure. */
    interface Writer {
        void write(Recording recording, Event event) throws IOException;

        void close() throws IOException;
    }

    private final Recording recording;
    private final Writer writer;
    /** The JDK's events wait for the agent's first, since a recording without the agent is left out whole. */
    private final List<Event> waiting = new ArrayList<>();

    private boolean sawAgent;

    private Exporter(Recording recording, Writer writer) {
        this.recording = recording;
        this.writer = writer;
    }

    /**
     * Writes all the events and closes {@code out}.
     *
     * @param progress told how many more bytes have been read
     * @return a warning for each recording that is incomplete or was left out
     * @throws UnusableInputException if no recording could be used
     */
    public static List<String> export(Recordings recordings, Format format, OutputStream out, LongConsumer progress)
            throws IOException {
        long originNanos =
                recordings.all().stream().mapToLong(Recording::startNanos).min().orElse(0);
        Writer writer = format == Format.TRACE
                ? new TraceEvents(format.open(out), originNanos, TraceEvents.MAX_EVENTS)
                : new Rows(format, format.open(out));
        List<String> warnings = new ArrayList<>(recordings.warnings());
        List<String> problems = new ArrayList<>();
        for (Recording recording : recordings.all()) {
            Exporter exporter = new Exporter(recording, writer);
            try {
                // A timeline also needs the runs and the waits that reach into its stretch.
                warnings.addAll(
                        format == Format.TRACE
                                ? recording.read(exporter, progress)
                                : recording.readWithRawEvidence(exporter, progress));
            } catch (UnusableInputException e) {
                problems.add(String.valueOf(e.getMessage()));
                warnings.add(e.getMessage() + (exporter.sawAgent ? " (exported in part)" : " (left out)"));
            } catch (UncheckedIOException e) {
                throw requireNonNull(e.getCause());
            }
        }
        if (problems.size() == recordings.all().size()) {
            throw Recordings.noneUsable(problems);
        }
        writer.close();
        return warnings;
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
                    writer.write(recording, one);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            waiting.clear();
        }
    }
}
