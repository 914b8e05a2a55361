package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.config.OptionException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The entry point, and the one place that turns failures into exit statuses. */
@Command(
        name = "tickswap",
        description = "Shows what a JVM's timers do and why they are late, and compares timer backends.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        usageHelpAutoWidth = true,
        versionProvider = Tickswap.Version.class,
        subcommands = {
            DemoCommand.class,
            ReportCommand.class,
            AbCommand.class,
            CompareCommand.class,
            ReplayCommand.class,
            AttachCommand.class,
            SwapCommand.class,
            DetachCommand.class,
            TasksCommand.class,
            WatchCommand.class,
            MetricsCommand.class,
            ExportCommand.class,
            CompletionCommand.class,
            HelpCommand.class
        })
public final class Tickswap {
    static final int DONE = 0;
    static final int GATE_HELD = 1;
    static final int WRONG_USAGE = 2;
    static final int UNUSABLE_INPUT = 3;

    private Tickswap() {}

    public static void main(String[] args) {
        Stdout stdout = Stdout.install();
        CommandLine command = commandLine();
        int status = run(command, args);
        command.getOut().flush();
        Optional<String> lost = stdout.failure();
        lost.ifPresent(cause -> complain(command, "cannot write to stdout: " + cause));
        System.exit(lost.isPresent() ? UNUSABLE_INPUT : status);
    }

    static CommandLine commandLine() {
        return new CommandLine(new Tickswap())
                .registerConverter(Duration.class, Tickswap::duration)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(
                        (failure, args) -> wrongUsage(failure.getCommandLine(), Mistyped.explain(failure)))
                .setExecutionExceptionHandler(Tickswap::failed);
    }

    private static Duration duration(String text) {
        return Duration.ofNanos(Units.parseDuration(text)
                .orElseThrow(() -> new TypeConversionException(
                        "\"" + text + "\" is not a duration; give a number and one of ns, us, ms, s, m, h, d")));
    }

    static int run(CommandLine command, String... args) {
        if (args.length == 0) {
            command.usage(command.getErr());
            return WRONG_USAGE;
        }
        Optional<String> garbled = Failures.garbledByLocale(List.of(args));
        if (garbled.isPresent()) {
            complain(command, garbled.get());
            return WRONG_USAGE;
        }
        boolean asksForHelp = args.length == 2 && args[1].equals("help") && !Files.exists(Path.of("help"));
        return asksForHelp ? command.execute("help", args[0]) : command.execute(args);
    }

    static void complain(CommandLine command, String message) {
        command.getErr().println("tickswap: " + Terminal.safe(message));
    }

    static void warn(CommandLine command, List<String> warnings) {
        warnings.forEach(warning -> complain(command, "warning: " + warning));
    }

    private static int wrongUsage(CommandLine command, String problem) {
        complain(command, problem);
        command.getErr().println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return WRONG_USAGE;
    }

    private static int failed(Exception failure, CommandLine command, ParseResult parsed) {
        if (failure instanceof WrongUsageException || failure instanceof OptionException) {
            return wrongUsage(command, String.valueOf(failure.getMessage()));
        }
        complain(command, Failures.describe(failure));
        return UNUSABLE_INPUT;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"tickswap " + Tickswap.class.getPackage().getImplementationVersion()};
        }
    }
}
