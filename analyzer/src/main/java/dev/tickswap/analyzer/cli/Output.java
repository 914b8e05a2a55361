package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.text.Terminal;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --format} and {@code -o} options, as a mixin, and the writing of a command's result. */
final class Output {
    enum Format {
        TEXT,
        JSON,
        HTML
    }

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, json or html. Default: json or html if the -o file ends so, else text.")
    private @Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the result here instead of to stdout, which is -.")
    private @Nullable Path named;

    /** Null for stdout. */
    @Nullable
    Path file() {
        return fileOrStdout(named);
    }

    /** The file that an {@code -o} names, or null for stdout. A file that is really called so is {@code ./-}. */
    static @Nullable Path fileOrStdout(@Nullable Path named) {
        return named == null || named.toString().equals("-") ? null : named;
    }

    Format format() {
        if (format != null) {
            return format;
        }
        String name = String.valueOf(named).toLowerCase(Locale.ROOT);
        return name.endsWith(".json") ? Format.JSON : name.matches("(?s).*\\.html?") ? Format.HTML : Format.TEXT;
    }

    /** Whether the result is text that someone reads as it is printed. */
    boolean isTextOnTerminal() {
        return file() == null && format() == Format.TEXT && Progress.onTerminal();
    }

    /** Call before the work, so that a wrong {@code -o} is not found only after it. */
    void check() {
        Path file = file();
        Terminal.setColumns(file == null && format() == Format.TEXT ? TerminalSize.columns() : OptionalInt.empty());
        if (file != null) {
            checkWritable(command.commandLine(), file);
        }
    }

    /** Refuses a file that cannot be written, and one that holds a recording. */
    static void checkWritable(CommandLine command, Path file) {
        Path folder = file.toAbsolutePath().getParent();
        String problem = null;
        if (folder == null || Files.isDirectory(file)) {
            problem = "it is a folder";
        } else if (!Files.isDirectory(folder)) {
            problem = "the folder " + folder + " does not exist";
        } else if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            problem = "permission denied";
        } else if (Recordings.isRecording(file)) {
            problem = "it holds a recording, which would be lost";
        }
        if (problem != null) {
            throw new ParameterException(command, "cannot write " + file + ": " + problem);
        }
    }

    /** Writes the result to the file or to stdout. */
    void write(String result) {
        if (file() != null) {
            check();
        }
        write(command.commandLine(), file(), result);
    }

    /** To stdout if the file is null. */
    static void write(CommandLine command, @Nullable Path file, String result) {
        if (file != null) {
            write(file, result);
            return;
        }
        command.getOut().print(result);
        command.getOut().flush();
    }

    static void write(Path file, String text) {
        try {
            Files.write(file, text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UnusableInputException("cannot write " + file + ": " + Failures.reason(e), e);
        }
    }

    /** Prints each warning as a line on stderr. */
    void warn(List<String> warnings) {
        warn(command.commandLine(), warnings);
    }

    static void warn(CommandLine command, List<String> warnings) {
        warnings.forEach(warning -> command.getErr().println("tickswap: warning: " + Terminal.safe(warning)));
    }
}
