package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.AttachModule;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.watch.Watcher;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "watch", description = "Shows a running JVM's schedulers, as top shows processes.")
@SuppressWarnings("NullAway.Init")
final class WatchCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "PID", converter = PidConverter.class, description = "A JVM that has the agent.")
    private long pid;

    @Option(names = "--interval", paramLabel = "TIME", description = "Time between tables, 1s to 1h. Default: 2s.")
    private Duration interval = Duration.ofSeconds(2);

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "End after N tables. Default: at Ctrl-C, or when the JVM exits.")
    private long count = Long.MAX_VALUE;

    @Override
    public Integer call() throws InterruptedException {
        if (interval.compareTo(Duration.ofSeconds(1)) < 0 || interval.compareTo(Duration.ofHours(1)) > 0) {
            throw new ParameterException(
                    spec.commandLine(), "--interval must be from 1s to 1h; the agent reports once a second");
        }
        if (count < 1) {
            throw new ParameterException(spec.commandLine(), "--count must be 1 or more");
        }
        AttachModule.require();
        PrintWriter err = spec.commandLine().getErr();
        try (TargetJvm jvm = TargetJvm.connect(pid)) {
            // System.out itself, since a writer around it would not learn that the pipe has closed.
            new Watcher(jvm, interval, notice -> err.println("tickswap: " + notice))
                    .run(System.out, Progress.onTerminal(), count);
        } catch (IOException e) {
            throw new UnusableInputException("cannot watch process " + pid + ": " + e.getMessage(), e);
        }
        return Tickswap.DONE;
    }
}
