package dev.tickswap.core.config;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.StringJoiner;
import java.util.function.Supplier;

/**
 * What {@code record} asks for. A bound of 0 is none.
 *
 * @param pattern the path, in which {@code %p}, {@code %t} and {@code %%} are not yet replaced
 * @param keep how many earlier recordings stay beside the file
 */
public record RecordSettings(String pattern, long maxBytes, long maxAgeNanos, int keep) {
    /** The file to write. The clock is read only if the pattern has {@code %t}: that fixes the JVM's time zone. */
    public Path file(long pid, Supplier<LocalDateTime> clock) {
        StringJoiner path = new StringJoiner("%");
        for (String part : pattern.split("%%", -1)) {
            String time = part.contains("%t")
                    ? DateTimeFormatter.ofPattern("yyyy_MM_dd_HH_mm_ss").format(clock.get())
                    : "";
            path.add(part.replace("%p", Long.toString(pid)).replace("%t", time));
        }
        return Path.of(path.toString()).toAbsolutePath();
    }
}
