package dev.tickswap.analyzer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.text.Terminal;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --format} and {@code -o} options of the commands that have no page, as a mixin. */
final class PlainOutput {
    enum Format {
        TEXT,
        JSON
    }

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text or json. Default: json if the -o file ends in .json or .jsonl, else text.")
    private @Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the result here instead of to stdout, which is -.")
    private @Nullable Path named;

    /** Null for stdout. */
    @Nullable
    Path file() {
        return Output.fileOrStdout(named);
    }

    boolean isJson() {
        return format == null ? nameEndsIn("jsonl?|ndjson") : format == Format.JSON;
    }

    /** Call before the work, so that a wrong {@code -o} is not found only after it. */
    void check() {
        Path file = file();
        Terminal.setColumns(file == null && !isJson() ? TerminalSize.columns() : OptionalInt.empty());
        if (format == null && nameEndsIn("html?")) {
            throw new ParameterException(
                    command.commandLine(), command.name() + " makes no page; its formats are text and json");
        } else if (file != null) {
            Output.checkWritable(command.commandLine(), file);
        }
    }

    void write(String result) {
        Output.write(command.commandLine(), file(), result);
    }

    /** For a result that comes a piece at a time. */
    static PrintStream open(Path file) {
        try {
            return new PrintStream(Files.newOutputStream(file), true, UTF_8);
        } catch (IOException e) {
            throw new UnusableInputException("cannot write " + file + ": " + Failures.reason(e), e);
        }
    }

    private boolean nameEndsIn(String extensions) {
        return String.valueOf(named).toLowerCase(Locale.ROOT).matches("(?s).*\\.(" + extensions + ")");
    }
}
