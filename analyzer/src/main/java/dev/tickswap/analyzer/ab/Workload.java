package dev.tickswap.analyzer.ab;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run does, whatever the arm.
 *
 * @param load a shell command that drives the application
 * @param duration how long to run after the warm-up
 * @param patience how long a server may take to start its first JVM, and anything to end after SIGTERM
 */
public record Workload(
        List<String> command,
        @Nullable String load,
        Duration warmup,
        @Nullable Duration duration,
        Duration patience) {

    public static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(30);

    /** A command that ends by itself. */
    public static Workload of(List<String> command) {
        return new Workload(command, null, Duration.ZERO, null, DEFAULT_PATIENCE);
    }

    /** Whether the command has to be stopped. */
    boolean isServer() {
        return load != null || duration != null;
    }

    boolean isJavaLine() {
        return command.get(0).matches("(.*[/\\\\])?java(\\.exe)?");
    }
}
