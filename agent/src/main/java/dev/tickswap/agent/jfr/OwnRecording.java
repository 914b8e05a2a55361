package dev.tickswap.agent.jfr;

import dev.tickswap.core.config.JdkEvents;
import dev.tickswap.core.config.RecordSettings;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/** The recording that {@code record} asks for. JFR's own shutdown hook writes it. */
public final class OwnRecording implements FlightRecorderListener {
    private final Recording recording = new Recording(JdkEvents.settings());
    private final Runnable whenWritten;

    /** {@code whenWritten} runs once the recording has ended and its file is complete. */
    public OwnRecording(RecordSettings settings, Runnable whenWritten) {
        this.whenWritten = whenWritten;
        recording.setName("tickswap");
        // Said outright, or another recording's "off" would decide for both.
        for (Class<? extends Event> type : Schema.types()) {
            recording.enable(Schema.nameOf(type));
        }
        recording.setToDisk(true);
        recording.setMaxSize(settings.maxBytes());
        recording.setMaxAge(settings.maxAgeNanos() == 0 ? null : Duration.ofNanos(settings.maxAgeNanos()));
        recording.setDumpOnExit(true);
    }

    /** Creates the file, or empties it. */
    public void writeTo(Path file) throws IOException {
        recording.setDestination(file);
    }

    public void start() {
        FlightRecorder.addListener(this);
        recording.start();
        ChunkCutter.follow(recording);
    }

    /** For one that could not be started. */
    public void discard() {
        recording.close();
    }

    @Override
    public void recordingStateChanged(Recording changed) {
        // JFR writes the file before it tells of the stop.
        if (changed.getId() == recording.getId()
                && changed.getState().compareTo(RecordingState.RUNNING) > 0
                && FlightRecorder.removeListener(this)) {
            whenWritten.run();
        }
    }
}
