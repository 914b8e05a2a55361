package dev.tickswap.analyzer.ab;

import dev.tickswap.analyzer.compare.Usage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Measures one run's JVMs from outside, for an experiment in which some arm has no agent.
 *
 * <p>Every arm is then measured this way, since a recording misses the start of its own JVM, and with it much of the
 * agent's price. CPU time is polled, so each JVM's last few milliseconds are lost. Pauses come from the collector's
 * log, which also tells which JVMs the command has started. A flight recording would give both, but would add its own
 * cost to the arm that is meant to have none.
 */
final class Meter implements AutoCloseable {
    static final Duration POLL = Duration.ofMillis(10);

    /** The log spells its milliseconds as the JVM's locale does. */
    private static final Pattern PAUSE = Pattern.compile("\\[(\\d+)ns *].* Pause .* (\\d+)[.,](\\d{3})ms");

    private final Duration warmup;

    /** Temporary, as the JVM would take a {@code %p} in the name of the user's folder for its own. */
    private final Path logs = Files.createTempDirectory("tickswap-gc");

    private final RecordedJvms jvms = new RecordedJvms(logs, "log");
    private final Map<ProcessHandle, Cpu> cpus = new HashMap<>();
    private long startNanos;
    private long endNanos;
    private boolean wasActive;

    private static final class Cpu {
        final long firstSeenNanos = System.nanoTime();
        long inWarmUpNanos;
        long totalNanos;
    }

    Meter(Duration warmup) throws IOException {
        this.warmup = warmup;
    }

    /** The JVM flag that makes a JVM known to this meter. */
    String flag() {
        return "-Xlog:gc,gc+phases:file=\"" + logs.resolve(RecordedJvms.template("log")) + "\":uptimenanos:filecount=0";
    }

    RecordedJvms jvms() {
        return jvms;
    }

    /** Call as the command starts. */
    void start() {
        startNanos = System.nanoTime();
        wasActive = true;
    }

    /** Call every {@link #POLL}, and as soon as the command has ended. */
    void look(boolean commandRuns) {
        long nowNanos = System.nanoTime();
        List<ProcessHandle> running = jvms.running();
        for (ProcessHandle jvm : running) {
            jvm.info().totalCpuDuration().ifPresent(total -> {
                Cpu cpu = cpus.computeIfAbsent(jvm, unseen -> new Cpu());
                cpu.totalNanos = total.toNanos();
                if (!warmup.isZero() && nowNanos - cpu.firstSeenNanos < warmup.toNanos()) {
                    cpu.inWarmUpNanos = cpu.totalNanos;
                }
            });
        }
        endNanos = wasActive ? nowNanos : endNanos;
        wasActive = commandRuns || !running.isEmpty();
    }

    /** What was used up to the last look. The elapsed time of a run of {@code fixedLength} tells nothing. */
    Usage read(boolean fixedLength) throws IOException, RunFailedException {
        long elapsedNanos = endNanos - startNanos - warmup.toNanos();
        if (elapsedNanos <= 0) {
            throw new RunFailedException("it ended within the warm-up");
        }
        Long pauses = null;
        for (Path log : jvms.files()) {
            Long ofJvm = pauseNanos(Files.readAllLines(log, StandardCharsets.ISO_8859_1), warmup);
            if (ofJvm != null) {
                pauses = pauses == null ? ofJvm : pauses + ofJvm;
            }
        }
        long cpuNanos = cpus.values().stream()
                .mapToLong(cpu -> cpu.totalNanos - cpu.inWarmUpNanos)
                .sum();
        return new Usage(cpus.isEmpty() ? null : cpuNanos, pauses, fixedLength ? null : elapsedNanos);
    }

    /** Null for an empty log: a collector always names itself, so the command has switched logging off. */
    static @Nullable Long pauseNanos(List<String> log, Duration warmup) {
        long micros = log.stream()
                .map(PAUSE::matcher)
                .filter(Matcher::matches)
                .filter(pause -> Long.parseLong(pause.group(1)) >= warmup.toNanos())
                .mapToLong(pause -> Long.parseLong(pause.group(2) + pause.group(3)))
                .sum();
        return log.isEmpty() ? null : micros * 1_000;
    }

    @Override
    public void close() throws IOException {
        for (Path log : jvms.files()) {
            Files.delete(log);
        }
        Files.delete(logs);
    }
}
