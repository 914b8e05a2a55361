package dev.tickswap.analyzer.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Prints completion for bash and zsh: source <(tickswap completion)")
final class CompletionCommand extends Subcommand {
    @Override
    public Integer call() {
        print(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
        return Tickswap.DONE;
    }
}
