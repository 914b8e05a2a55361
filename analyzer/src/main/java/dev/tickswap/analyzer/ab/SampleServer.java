package dev.tickswap.analyzer.ab;

import dev.tickswap.analyzer.BundledJar;
import dev.tickswap.analyzer.UnusableInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The sample app as a server with many pending timeouts, for the demo to swap. */
public final class SampleServer implements AutoCloseable {
    /** What the workload prints once its queue is full. */
    private static final String READY = "pending";

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Process process;
    private final Path log;

    /** It stops by itself after {@code lifetime}, should this process be killed. */
    public SampleServer(Path agentJar, String agentOptions, Duration lifetime, Path log) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(List.of(
                        java(),
                        "-javaagent:" + agentJar + "=" + agentOptions,
                        // A heap that grows as it goes would make the first slices unlike the last.
                        "-Xms512m",
                        "-Xmx512m",
                        "-jar",
                        BundledJar.SAMPLE_APP.find().toString(),
                        "deep-timeouts",
                        "--duration",
                        lifetime.toSeconds() + "s"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // The variable may hold the user's own copy of the agent, which would mask ours.
        builder.environment().remove(ToolOptions.VARIABLE);
        this.log = log;
        this.process = builder.start();
    }

    /** The same workload, sped up to end by itself in a second or two. */
    public static List<String> briefCommand() {
        return List.of(java(), "-jar", BundledJar.SAMPLE_APP.find().toString(), "deep-timeouts", "--time-scale", "0.1");
    }

    private static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Returns the pid when the queue is full. */
    public long awaitReady() throws IOException, InterruptedException {
        long endNanos = System.nanoTime() + PATIENCE.toNanos();
        while (!Files.readString(log, StandardCharsets.ISO_8859_1).contains(READY)) {
            if (process.waitFor(ProcessTree.POLL.toMillis(), TimeUnit.MILLISECONDS)
                    || System.nanoTime() - endNanos > 0) {
                throw new UnusableInputException("the sample app did not start; see " + log);
            }
        }
        return process.pid();
    }

    /** Asks first, so that JFR removes its temporary files. */
    @Override
    public void close() {
        process.destroy();
        process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join().destroyForcibly();
    }
}
