package dev.tickswap.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A child process whose output goes to files, so that it never blocks on a pipe. */
public final class Fork implements AutoCloseable {
    /** Reached only by a hang, so it is generous. */
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private final Process process;
    private final Path out;
    private final Path err;

    /** How a child ended. */
    public record Result(int status, String out, String err) {
        /** Asserts exit status 0. */
        public Result succeeded() {
            assertThat(status)
                    .as("exit status; stdout:%n%s%nstderr:%n%s", out, err)
                    .isZero();
            return this;
        }

        /** Asserts exit status 0 and nothing on stderr. */
        public Result succeededQuietly() {
            assertThat(succeeded().err).as("stderr").isEmpty();
            return this;
        }
    }

    private Fork(List<String> command, Map<String, String> environment) throws IOException {
        out = Files.createTempFile("fork", ".out");
        err = Files.createTempFile("fork", ".err");
        var builder = new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        // The JVM announces these on stderr.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        builder.environment().putAll(environment);
        process = builder.start();
    }

    /** Starts any program, with additions to its environment. */
    public static Fork start(List<String> command, Map<String, String> environment) throws IOException {
        return new Fork(command, environment);
    }

    /** Starts {@code java}. An argument may be a list of arguments. */
    public static Fork startJava(Jdk jdk, Object... arguments) throws IOException {
        var command = new ArrayList<>(List.of(jdk.tool("java")));
        for (Object argument : arguments) {
            List<?> words = argument instanceof List<?> list ? list : List.of(argument);
            words.forEach(word -> command.add(word.toString()));
        }
        if (command.contains(Jars.ANALYZER.toString())) {
            // A command is over before the optimizing compiler pays, and would take a core from the other tests.
            command.add(1, "-XX:TieredStopAtLevel=1");
        }
        return start(command, Map.of());
    }

    /** Runs {@code java} to its end. */
    public static Result java(Jdk jdk, Object... arguments) throws IOException, InterruptedException {
        try (Fork fork = startJava(jdk, arguments)) {
            return fork.finish();
        }
    }

    /** The arguments that run a class of the test tree as a program. */
    public static List<String> program(Class<?> main) {
        // An application does not have the agent's classes on its class path.
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !Path.of(entry).endsWith("agent/target/classes"))
                .collect(Collectors.joining(File.pathSeparator));
        return List.of("-cp", classPath, main.getName());
    }

    public Process process() {
        return process;
    }

    /** Waits until the child has printed this text on stdout. */
    public void awaitOutput(String text) throws IOException {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> read(out).contains(text) || !process.isAlive());
        assertThat(read(out)).as("stdout; stderr:%n%s", read(err)).contains(text);
    }

    /** Waits until the child has printed this text on stderr, and returns all that it has printed there. */
    public String awaitError(String text) throws IOException {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> read(err).contains(text) || !process.isAlive());
        assertThat(read(err)).as("stderr").contains(text);
        return read(err);
    }

    /** Types a line on the child's stdin. */
    public void send(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Waits for the child to end. */
    public Result finish() throws IOException, InterruptedException {
        boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        assertThat(ended)
                .as("ended; stdout:%n%s%nstderr:%n%s", read(out), read(err))
                .isTrue();
        return new Result(process.exitValue(), read(out), read(err));
    }

    @Override
    public void close() throws IOException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
        Files.delete(out);
        Files.delete(err);
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
