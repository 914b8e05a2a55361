package dev.tickswap.agent.install;

import dev.tickswap.agent.jfr.OwnRecording;
import dev.tickswap.agent.recording.OpenRecording;
import dev.tickswap.agent.recording.RecordFile;
import dev.tickswap.agent.recording.Recordings;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.RecordSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The recording that one {@code record} option asks for. */
final class RecordOption {
    private static final String ZONE = "user.timezone";

    private final RecordSettings settings;
    private final Recordings recordings;
    private final boolean beforeMain;
    private final Path path;
    private final @Nullable RecordFile file;
    private @Nullable OpenRecording recording;

    /**
     * Changes nothing on disk.
     *
     * @throws OptionException if the recording could not be made
     */
    @SuppressWarnings("JavaTimeDefaultTimeZone") // A file's name is in local time, as JFR's own are.
    RecordOption(RecordSettings settings, Recordings recordings, boolean beforeMain) {
        this.settings = settings;
        this.recordings = recordings;
        this.beforeMain = beforeMain;
        boolean zoneIsOpen = isZoneOpen();
        path = settings.file(ProcessHandle.current().pid(), LocalDateTime::now);
        forgetZone(zoneIsOpen);
        boolean ofTool = beforeMain && ThisJvm.isJdkTool();
        file = ofTool && Files.exists(path) ? null : RecordFile.check(path, settings, ofTool);
        if (file != null) {
            recordings.requireRoom();
        }
    }

    Path path() {
        return path;
    }

    /** Whether this JVM is a tool that only inherited the option, and the path is someone else's. */
    boolean isUnwanted() {
        return file == null;
    }

    boolean isRunning() {
        return recording != null && recording.isOpen();
    }

    /**
     * Starts the recording.
     *
     * @return a sentence if an earlier recording had to go; else null
     * @throws OptionException if it cannot start
     */
    @Nullable
    String start() {
        if (file == null) {
            return null;
        }
        boolean zoneIsOpen = isZoneOpen();
        OpenRecording started = null;
        try {
            // Before the file, so that no earlier recording is pushed aside for one that cannot start.
            started = recordings.start(
                    "tickswap", OwnRecording.AS_RECORD, settings.maxBytes(), settings.maxAgeNanos(), file);
            String loss = file.open();
            recording = started;
            return loss;
        } finally {
            if (started != null && recording == null) {
                recordings.end(started, false);
            }
            forgetZone(zoneIsOpen);
        }
    }

    private boolean isZoneOpen() {
        return beforeMain && System.getProperty(ZONE) == null;
    }

    /** Reading local time fixes the JVM's zone, which the application may still mean to choose by property. */
    private static void forgetZone(boolean wasOpen) {
        if (wasOpen) {
            System.clearProperty(ZONE);
            TimeZone.setDefault(null);
        }
    }
}
