package dev.tickswap.agent.jfr;

import dev.tickswap.agent.internals.OtherProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/**
 * Closes a recording that a command such as {@code tickswap watch} left running because it was killed outright.
 *
 * <p>Its name holds the watcher's pid, and its maximum age is its lease: a living watcher replaces it well before
 * then. The pid only makes the usual case quick. A watcher outside this JVM's container cannot be seen from here.
 */
final class WatchLease {
    private static final Pattern NAME = Pattern.compile("tickswap-watch-([0-9]{1,18})-[0-9a-f]+-[0-9]+");
    private static final long POLL_MILLIS = 250;

    private WatchLease() {}

    /** Call for every change of any recording's state. It returns at once. */
    static void stateChanged(Recording recording) {
        Matcher name = NAME.matcher(recording.getName());
        Duration lease = recording.getMaxAge();
        if (recording.getState() != RecordingState.RUNNING || lease == null || !name.matches()) {
            return;
        }
        OtherProcess watcher = new OtherProcess(Long.parseLong(name.group(1)), 0);
        // Not a scheduled task, since that scheduler would show up among the application's.
        Thread guard = new Thread(null, () -> guard(recording, watcher, lease), "tickswap-watch-lease", 0, false);
        guard.setDaemon(true);
        guard.setContextClassLoader(null);
        guard.start();
    }

    private static void guard(Recording recording, OtherProcess watcher, Duration lease) {
        long startNanos = System.nanoTime();
        try {
            while (recording.getState() == RecordingState.RUNNING) {
                boolean expired =
                        Duration.ofNanos(System.nanoTime() - startNanos).compareTo(lease) >= 0;
                if (expired || watcher.isGone()) {
                    discard(recording);
                    return;
                }
                Thread.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            // Nobody will guard it now. A watcher that still lives starts another.
            discard(recording);
        }
    }

    /** Nobody is left to collect the file that it may have been given. */
    private static void discard(Recording recording) {
        Path file = recording.getDestination();
        try (recording) {
            if (file != null && file.endsWith(recording.getName() + ".jfr")) {
                recording.setDestination(null);
                Files.deleteIfExists(file);
            }
        } catch (IOException | IllegalStateException e) {
            // It has been stopped meanwhile, or the file is not ours to delete.
        }
    }
}
