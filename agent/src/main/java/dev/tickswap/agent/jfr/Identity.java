package dev.tickswap.agent.jfr;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a recording says about the agent that made it. */
public record Identity(String version, boolean attached, long startedMillis) {
    /** Not {@code InetAddress}, which can wait on DNS and would fix the application's network settings too early. */
    static String host() {
        String named = System.getenv().getOrDefault("HOSTNAME", System.getenv("COMPUTERNAME"));
        try {
            return named != null
                    ? named
                    : Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException e) {
            return "unknown";
        }
    }
}
