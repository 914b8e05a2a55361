package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.AttachModule;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.render.SwapText;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.SwapReply;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "swap",
        description = "Moves a running JVM's schedulers, with their tasks, to another engine or policy.")
@SuppressWarnings("NullAway.Init")
final class SwapCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "PID",
            converter = PidConverter.class,
            description = "The JVM. The agent is loaded if it is not there.")
    private long pid;

    @Parameters(
            index = "1",
            paramLabel = "OPTIONS",
            description = "What to change, as engine=wheel,cancel=remove. The rest stays. 'help' lists the options.")
    private String options;

    @Option(
            names = "--scheduler",
            paramLabel = "TEXT",
            description = "Only the schedulers with this text in their name or creation site.")
    private @Nullable String scheduler;

    @Mixin
    private final AgentJar agent = new AgentJar();

    @Mixin
    private final PlainOutput output = new PlainOutput();

    @Override
    public Integer call() {
        String absolute;
        try {
            // Checked here first, so that a typing error never reaches the application.
            if (Options.parse(options).help()) {
                output.write(Options.helpText());
                return Tickswap.DONE;
            }
            Options.parseForSwap(options);
            absolute = Options.withAbsolutePaths(options);
        } catch (OptionException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
        if (scheduler != null && scheduler.isBlank()) {
            // An empty shell variable must not turn one scheduler's swap into everyone's.
            throw new ParameterException(spec.commandLine(), "--scheduler needs a text; leave it out to swap them all");
        }
        output.check();
        AttachModule.require();
        SwapReply reply;
        try (TargetJvm jvm = agent.connect(pid, spec.commandLine())) {
            reply = jvm.call(new Request.Swap(absolute, scheduler == null ? "" : scheduler, false));
        } catch (IOException e) {
            throw new UnusableInputException("lost contact with process " + pid + ": " + e.getMessage(), e);
        }
        output.write(output.isJson() ? SwapText.json(pid, reply) : SwapText.text(pid, reply));
        return Tickswap.DONE;
    }
}
