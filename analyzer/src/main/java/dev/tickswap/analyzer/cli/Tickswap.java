package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.text.Terminal;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, and the one place that turns failures into exit statuses. */
@Command(
        name = "tickswap",
        description = "Compares timer backends from the recordings of the tickswap agent.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Tickswap.Version.class,
        subcommands = {
            DemoCommand.class,
            ReportCommand.class,
            AbCommand.class,
            CompareCommand.class,
            ReplayCommand.class,
            AttachCommand.class,
            WatchCommand.class,
            ExportCommand.class,
            CompletionCommand.class
        })
public final class Tickswap {
    static final int DONE = 0;
    static final int GATE_HELD = 1;
    static final int WRONG_USAGE = 2;
    static final int UNUSABLE_INPUT = 3;

    private Tickswap() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Tickswap())
                .registerConverter(Duration.class, new DurationConverter())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, args) -> wrongUsage(failure))
                .setExecutionExceptionHandler(Tickswap::failed);
    }

    private static int wrongUsage(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        command.getErr().println("tickswap: " + Terminal.safe(String.valueOf(failure.getMessage())));
        if (!UnmatchedArgumentException.printSuggestions(failure, command.getErr())) {
            command.getErr().println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return WRONG_USAGE;
    }

    private static int failed(Exception failure, CommandLine command, ParseResult parsed) {
        String cause = failure instanceof UnusableInputException ? failure.getMessage() : failure.toString();
        command.getErr().println("tickswap: " + Terminal.safe(String.valueOf(cause)));
        return UNUSABLE_INPUT;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"tickswap " + Tickswap.class.getPackage().getImplementationVersion()};
        }
    }
}
