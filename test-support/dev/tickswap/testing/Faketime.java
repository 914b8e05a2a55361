package dev.tickswap.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Gives a child process a wall clock of its own, and leaves its monotonic clock alone. */
public final class Faketime {
    private Faketime() {}

    /** The file in this folder that holds the child's offset in seconds, such as {@code +60}. */
    public static Path offsetFile(Path folder) {
        return folder.resolve("clock-offset");
    }

    /** The child's environment, with an offset of zero. Skips the test where libfaketime is not installed. */
    public static Map<String, String> environment(Path folder) throws IOException {
        return Map.of(
                "LD_PRELOAD", library().toString(),
                "FAKETIME_TIMESTAMP_FILE",
                        Files.writeString(offsetFile(folder), "+0\n").toString(),
                "FAKETIME_NO_CACHE", "1",
                "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                // Where libfaketime turns this workaround on, the JVM's timed waits go wrong.
                "FAKETIME_FORCE_MONOTONIC_FIX", "0");
    }

    /** The build for threads. The plain one is not safe in a JVM. */
    private static Path library() {
        String architecture = System.getProperty("os.arch").replace("amd64", "x86_64");
        return Stream.of("/usr/lib/" + architecture + "-linux-gnu", "/usr/lib64", "/usr/lib", "/usr/local/lib")
                .map(folder -> Path.of(folder, "faketime", "libfaketimeMT.so.1"))
                .filter(Files::exists)
                .findFirst()
                .orElseGet(() -> abort("libfaketime is not installed"));
    }
}
