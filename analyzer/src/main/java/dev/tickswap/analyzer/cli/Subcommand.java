package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.text.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command. Calling it gives the exit status. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    /** Prints a line of progress on stderr. */
    final void say(String line) {
        spec.commandLine().getErr().println(Terminal.safe(line));
    }

    /** The same after the program's name. */
    final void notice(String line) {
        say("tickswap: " + line);
    }

    /** Prints on stdout. */
    final void print(String text) {
        OutputFile.print(spec.commandLine(), text);
    }
}
