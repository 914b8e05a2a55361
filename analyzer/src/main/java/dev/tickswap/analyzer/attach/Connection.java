package dev.tickswap.analyzer.attach;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** A way to a JVM's attach listener. */
interface Connection extends Closeable {
    /** The listener understood the command, and turned it down. */
    final class RefusedException extends IOException {
        private static final long serialVersionUID = 1L;

        RefusedException(String message) {
            super(message);
        }
    }

    /** Uses a file by the path that the target has for it. */
    interface Use<T> {
        T at(Path inTarget) throws IOException;
    }

    /** Runs one of the listener's commands, such as {@code load} or {@code properties}, and returns its output. */
    String execute(String command, String... arguments) throws IOException;

    TargetFiles files();

    /** Our path to a socket that the target says is its own. */
    Path socket(Path inTarget) throws IOException;

    /** Lets the target read one of our files for as long as {@code use} takes. */
    <T> T lend(Path file, Use<T> use) throws IOException;
}
