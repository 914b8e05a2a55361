package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.cli.WrongUsageException.require;

import dev.tickswap.analyzer.render.SwapText;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.protocol.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "swap",
        description = "Moves a running JVM's schedulers, with their tasks, to another engine or policy.")
@SuppressWarnings("NullAway.Init")
final class SwapCommand extends RequestCommand {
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

    @Override
    public Integer call() {
        // Parsed here first, so that a typing error never reaches the application.
        if (Options.parse(options).help()) {
            output.write(Options.helpText());
            return Tickswap.DONE;
        }
        Options.parseForSwap(options);
        // An empty shell variable must not turn one scheduler's swap into everyone's.
        require(scheduler == null || !scheduler.isBlank(), "--scheduler needs a text; leave it out to swap them all");
        Request.Swap swap =
                new Request.Swap(Options.withAbsolutePaths(options), scheduler == null ? "" : scheduler, false);
        return answer(
                pid,
                agent,
                jvm -> output.isText() ? SwapText.text(pid, jvm.call(swap)) : SwapText.json(pid, jvm.call(swap)));
    }
}
