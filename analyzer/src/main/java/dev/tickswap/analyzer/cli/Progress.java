package dev.tickswap.analyzer.cli;

import java.io.Console;
import java.util.function.Function;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on stderr when the command runs on a terminal, and nothing otherwise. Any thread may advance it. */
final class Progress implements LongConsumer, AutoCloseable {
    private static final long MEGABYTE = 1 << 20;
    /** Less is read before a bar could be seen. */
    private static final long WORTH_A_BAR_BYTES = 16 * MEGABYTE;

    private final @Nullable ProgressBar bar;

    private Progress(@Nullable ProgressBar bar) {
        this.bar = bar;
    }

    /** Does work that reads recordings of this total size. */
    static <T> T reading(long totalBytes, Function<LongConsumer, T> work) {
        try (Progress progress = ofBytes("Reading", totalBytes)) {
            return work.apply(progress);
        }
    }

    static Progress ofBytes(String task, long totalBytes) {
        return new Progress(
                totalBytes >= WORTH_A_BAR_BYTES && onTerminal()
                        ? bar(task, totalBytes).setUnit(" MB", MEGABYTE).build()
                        : null);
    }

    static Progress ofSteps(String task, long steps) {
        return new Progress(onTerminal() ? bar(task, steps).build() : null);
    }

    /** Whether stdin and stdout are a terminal. */
    @SuppressWarnings("SystemConsoleNull")
    static boolean onTerminal() {
        Console console = System.console();
        try {
            // JDK 22 to 24 have a console even in a pipe, and this method to tell.
            return console != null
                    && (Runtime.version().feature() < 22
                            || (boolean) Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Console.isTerminal is part of Java 22", e);
        }
    }

    private static ProgressBarBuilder bar(String task, long total) {
        return new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .clearDisplayOnFinish();
    }

    /** Advances by this many bytes or steps. */
    @Override
    public void accept(long amount) {
        if (bar != null) {
            bar.stepBy(amount);
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }
}
