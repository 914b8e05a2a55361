package dev.tickswap.analyzer.watch;

import static dev.tickswap.analyzer.text.Terminal.columns;

import java.io.IOException;
import java.io.PrintStream;
import java.util.stream.Collectors;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Where frames go: drawn over each other on a terminal, or one after another. It changes no mode of the terminal. */
final class Screen {
    private static final String HOME = "\033[H";
    private static final String CLEAR_REST_OF_LINE = "\033[K";
    private static final String CLEAR_BELOW = "\033[J";

    private final long pid;
    private final PrintStream out;
    private final int tableWidth = columns();
    private final Watcher.Style style;
    private final @Nullable Terminal terminal;

    Screen(long pid, PrintStream out, Watcher.Style style) throws IOException {
        this.pid = pid;
        this.out = out;
        this.style = style;
        // Only asked for its size. Its native code would draw a warning from JDK 24 on, and its signal handlers would
        // keep Ctrl-C from running our shutdown hook.
        this.terminal = style == Watcher.Style.TERMINAL
                ? TerminalBuilder.builder()
                        .provider("exec")
                        .nativeSignals(false)
                        .dumb(true)
                        .build()
                : null;
    }

    /** Returns false once nobody reads the output, as after {@code | head}. */
    boolean show(Frame frame) {
        Size size =
                terminal == null || terminal.getType().startsWith(Terminal.TYPE_DUMB) ? new Size() : terminal.getSize();
        if (style == Watcher.Style.JSON_LINES) {
            out.print(FrameJson.line(pid, frame));
        } else if (size.getColumns() < 2 || size.getRows() < 2) {
            out.print(String.join("\n", FrameText.whole(pid, frame, tableWidth)) + "\n\n");
        } else {
            // Writing in the last column or past the last row would wrap or scroll.
            out.print(FrameText.fitted(pid, frame, size.getColumns() - 1, size.getRows() - 1).stream()
                    .map(line -> line + CLEAR_REST_OF_LINE + "\n")
                    .collect(Collectors.joining("", HOME, CLEAR_BELOW)));
        }
        return !out.checkError();
    }
}
