package dev.tickswap.agent.jfr;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** What a recording says about the agent that made it. */
public record Identity(String version, boolean attached, long startedMillis) {
    /**
     * Not {@code InetAddress}, which can wait on DNS. That class, {@code Files} and the environment would each read some of
     * the application's properties before {@code main} can set them, so the environment is only the second choice.
     */
    static String host() {
        try (InputStream in = new FileInputStream("/proc/sys/kernel/hostname")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            return System.getenv().getOrDefault("HOSTNAME", System.getenv().getOrDefault("COMPUTERNAME", "unknown"));
        }
    }
}
