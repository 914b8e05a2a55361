package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.cli.WrongUsageException.require;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.LiveRecording;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that make {@code report} record a running JVM in place of reading files, as a mixin. */
final class LiveInput {
    private static final Duration DEFAULT_DURATION = Duration.ofSeconds(10);

    @Option(
            names = "--pid",
            paramLabel = "PID",
            converter = PidConverter.class,
            description =
                    "Record this running JVM and report on that. The agent is loaded if need be; it swaps nothing.")
    private @Nullable Long pid;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            description = "How long --pid records, 1s to 24h. Ctrl-C ends it sooner. Default: 10s.")
    private @Nullable Duration duration;

    @Option(names = "--save", paramLabel = "FILE", description = "Keep the recording that --pid makes.")
    private @Nullable Path save;

    @Mixin
    private final RecordingAgent agent = new RecordingAgent();

    /** Gives {@code work} the recordings at the paths, or else a new one, and returns its exit status. */
    int run(CommandLine command, List<Path> paths, ToIntFunction<Recordings> work) throws IOException {
        if (pid == null) {
            require(!paths.isEmpty(), "give the PATH of a recording, or a running JVM with --pid");
            require(duration == null && save == null, "--duration and --save go with --pid; a file is read whole");
            require(!agent.hasSample(), "--sample goes with --pid; a file keeps the sample that it was recorded with");
            return work.applyAsInt(Recordings.find(paths));
        }
        long target = pid;
        Duration length = duration == null ? DEFAULT_DURATION : duration;
        require(paths.isEmpty(), "give either --pid or the PATH of a recording, not both");
        require(
                length.compareTo(Duration.ofSeconds(1)) >= 0 && length.compareTo(Duration.ofDays(1)) <= 0,
                "--duration must be from 1s to 24h");
        if (save != null) {
            OutputFile.checkWritable(save);
        }
        return Interruption.guard(command, () -> {
            Path folder = Files.createTempDirectory("tickswap-");
            Path scratch = folder.resolve("process-" + target + ".jfr");
            try {
                // A pipe or a device cannot be read back.
                Path file = save != null && (Files.isRegularFile(save) || !Files.exists(save)) ? save : scratch;
                Path[] files = save == null || save.equals(file) ? new Path[] {file} : new Path[] {file, save};
                record(notice -> Tickswap.complain(command, notice), target, length, folder, files);
                Recordings recorded = Recordings.find(List.of(file));
                return work.applyAsInt(save == null ? recorded.named("the recording of process " + target) : recorded);
            } finally {
                Files.deleteIfExists(scratch);
                Files.delete(folder);
            }
        });
    }

    private void record(Consumer<String> notices, long target, Duration length, Path folder, Path... files) {
        try (TargetJvm jvm = agent.connect(target, notices);
                LiveRecording recording = LiveRecording.start(jvm, folder)) {
            notices.accept("recording process " + target + " for " + Units.duration(length.toNanos()) + "...");
            try {
                if (jvm.exitsWithin(length)) {
                    notices.accept("process " + target + " has exited; the report ends there");
                }
            } catch (InterruptedException e) {
                notices.accept("interrupted; the report ends here");
            }
            recording.stopInto(files);
        } catch (IOException e) {
            throw new UnusableInputException("cannot record process " + target + ": " + Failures.reason(e), e);
        }
    }
}
