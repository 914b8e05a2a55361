package dev.tickswap.analyzer.cli;

import java.io.IOException;
import java.util.OptionalInt;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** How wide the text on stdout may be. */
final class TerminalSize {
    private TerminalSize() {}

    /** The variable {@code COLUMNS}, or else the terminal's width. Empty if the text goes to a pipe or a file. */
    static OptionalInt columns() {
        String given = System.getenv("COLUMNS");
        if (given != null && given.matches("[1-9]\\d{0,5}")) {
            return OptionalInt.of(Integer.parseInt(given));
        }
        if (!Progress.onTerminal()) {
            return OptionalInt.empty();
        }
        // JLine's native code would draw a warning from JDK 24 on, and its signal handlers would take over Ctrl-C.
        try (Terminal terminal = TerminalBuilder.builder()
                .provider("exec")
                .nativeSignals(false)
                .dumb(true)
                .build()) {
            int columns = terminal.getWidth();
            return columns > 0 ? OptionalInt.of(columns) : OptionalInt.empty();
        } catch (IOException e) {
            return OptionalInt.empty();
        }
    }
}
