package dev.tickswap.analyzer.ab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The environment variable that carries the agent into every JVM that a command starts. */
public final class ToolOptions {
    public static final String VARIABLE = "JAVA_TOOL_OPTIONS";

    private static final Pattern AGENT = Pattern.compile("-javaagent:.*tickswap-agent[^/\\\\]*\\.jar");

    private ToolOptions() {}

    /** Whether these JVM options load the tickswap agent, which would then mask the one that an arm adds. */
    public static boolean loadAgent(String options) {
        return AGENT.matcher(options).find();
    }

    /** The jar, or a temporary copy if its path has a {@code =}, which is where {@code -javaagent} takes it to end. */
    public static Path loadable(Path agentJar) throws IOException {
        if (!agentJar.toString().contains("=")) {
            return agentJar;
        }
        Path copy = Files.createTempFile("tickswap-agent", ".jar");
        copy.toFile().deleteOnExit();
        return Files.write(copy, Files.readAllBytes(agentJar));
    }

    /** Appends a flag to what the variable holds for this command. */
    static void add(ProcessBuilder command, String flag) {
        command.environment().merge(VARIABLE, quote(flag), (old, ours) -> old + " " + ours);
    }

    /** The JVM splits the variable at spaces outside quotes. It has no escapes, but joins adjacent quoted parts. */
    static String quote(String flag) {
        return '"' + flag.replace("\"", "\"'\"'\"") + '"';
    }
}
