package dev.tickswap.analyzer.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(name = "help", description = "Lists the commands, or the options of one.")
final class HelpCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "COMMAND", description = "The command to describe.")
    private @Nullable String name;

    @Override
    public Integer call() {
        CommandLine root = spec.root().commandLine();
        CommandLine described = name == null ? root : root.getSubcommands().get(name);
        if (described == null) {
            throw new ParameterException(root, Mistyped.unknownCommand(String.valueOf(name), spec.root()));
        }
        described.usage(spec.commandLine().getOut());
        return Tickswap.DONE;
    }
}
