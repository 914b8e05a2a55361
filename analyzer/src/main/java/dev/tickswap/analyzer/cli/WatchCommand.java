package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.cli.WrongUsageException.require;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.watch.Watcher;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "watch", description = "Shows a running JVM's schedulers, as top shows processes.")
final class WatchCommand extends Subcommand {
    @Parameters(
            paramLabel = "PID",
            converter = PidConverter.class,
            description = "The JVM. The agent is loaded if it is not there.")
    private long pid;

    @Option(names = "--interval", paramLabel = "TIME", description = "Time between tables, 1s to 1h. Default: 2s.")
    private Duration interval = Duration.ofSeconds(2);

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "End after N tables. Default: at Ctrl-C, or when the JVM exits.")
    private long count = Long.MAX_VALUE;

    @Mixin
    private final PlainOutput output = new PlainOutput();

    @Mixin
    private final RecordingAgent agent = new RecordingAgent();

    @Override
    public Integer call() throws InterruptedException {
        require(
                interval.compareTo(Duration.ofSeconds(1)) >= 0 && interval.compareTo(Duration.ofHours(1)) <= 0,
                "--interval must be from 1s to 1h; the agent reports once a second");
        require(count >= 1, "--count must be 1 or more");
        output.check();

        try (TargetJvm jvm = agent.connect(pid, this::notice)) {
            show(new Watcher(jvm, interval, this::notice));
        } catch (IOException e) {
            throw new UnusableInputException("cannot watch process " + pid + ": " + e.getMessage(), e);
        }
        return Tickswap.DONE;
    }

    private void show(Watcher watcher) throws IOException, InterruptedException {
        Watcher.Style style = output.isText() ? Watcher.Style.TABLES : Watcher.Style.JSON_LINES;
        Path file = output.file();
        if (file == null) {
            // System.out itself, since a writer around it would not learn that the pipe has closed.
            watcher.run(System.out, output.isTextOnTerminal() ? Watcher.Style.TERMINAL : style, count);
            return;
        }
        try (PrintStream out = open(file)) {
            watcher.run(out, style, count);
            if (out.checkError()) {
                throw new UnusableInputException("cannot write " + file + "; its disk may be full");
            }
        }
    }

    private static PrintStream open(Path file) {
        try {
            return new PrintStream(Files.newOutputStream(file), true, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw Failures.cannotWrite(file, e);
        }
    }
}
