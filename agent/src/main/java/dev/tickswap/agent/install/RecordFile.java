package dev.tickswap.agent.install;

import dev.tickswap.agent.config.OptionException;
import dev.tickswap.agent.config.RecordSettings;
import dev.tickswap.agent.jfr.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.TimeZone;

/** The file that {@code record} names. */
record RecordFile(RecordSettings settings, Path path, boolean beforeMain) {
    private static final String ZONE = "user.timezone";

    /**
     * Finds the file, and changes nothing on disk.
     *
     * @throws OptionException if it could not be written
     */
    static RecordFile check(RecordSettings settings, boolean beforeMain) {
        if (!hasJfr()) {
            throw new OptionException("record needs the module jdk.jfr, which this runtime lacks");
        }
        boolean zoneIsOpen = beforeMain && System.getProperty(ZONE) == null;
        @SuppressWarnings("JavaTimeDefaultTimeZone") // A file's name is in local time, as JFR's own are.
        Path path = settings.file(ProcessHandle.current().pid(), LocalDateTime::now);
        forgetZone(zoneIsOpen);
        Path folder = path.getParent();
        if (Files.isDirectory(path) || folder == null) {
            throw unwritable(path, "it is a folder");
        } else if (!Files.isDirectory(folder)) {
            throw unwritable(path, "its folder does not exist");
        } else if (!Files.isWritable(Files.exists(path) ? path : folder)) {
            throw unwritable(path, "permission is denied");
        }
        return new RecordFile(settings, path, beforeMain);
    }

    static boolean hasJfr() {
        return ModuleLayer.boot().findModule("jdk.jfr").isPresent();
    }

    /** Starts the recording, or throws an {@link OptionException}. */
    void start() {
        boolean zoneIsOpen = beforeMain && System.getProperty(ZONE) == null;
        try {
            Recorder.record(settings, path);
        } catch (IOException | IllegalStateException e) {
            throw unwritable(path, e.toString());
        } finally {
            forgetZone(zoneIsOpen);
        }
    }

    /** Reading local time fixes the JVM's zone, which the application may still mean to choose by property. */
    private static void forgetZone(boolean wasOpen) {
        if (wasOpen) {
            System.clearProperty(ZONE);
            TimeZone.setDefault(null);
        }
    }

    private static OptionException unwritable(Path path, String cause) {
        return new OptionException("cannot write the recording to " + path + ": " + cause);
    }
}
