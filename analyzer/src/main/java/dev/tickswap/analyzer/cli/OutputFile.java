package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.cli.WrongUsageException.require;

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
import picocli.CommandLine.Spec;

/** The {@code -o} option, and the writing of a command's result. A subclass adds {@code --format}, and is a mixin. */
abstract class OutputFile {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the result here instead of to stdout, which is -.")
    private @Nullable Path named;

    abstract boolean isText();

    /** Null for stdout. */
    final @Nullable Path file() {
        return fileOrStdout(named);
    }

    /** The file that an {@code -o} names, or null for stdout. A file that is really called so is {@code ./-}. */
    static @Nullable Path fileOrStdout(@Nullable Path named) {
        return named == null || named.toString().equals("-") ? null : named;
    }

    final boolean nameEndsIn(String extensions) {
        return String.valueOf(named).toLowerCase(Locale.ROOT).matches("(?s).*\\.(" + extensions + ")");
    }

    /** Whether the result is text that someone reads as it is printed. */
    final boolean isTextOnTerminal() {
        return file() == null && isText() && Progress.onTerminal();
    }

    /** Call before the work, so that a wrong {@code -o} is not found only after it. */
    void check() {
        Path file = file();
        Terminal.setColumns(file == null && isText() ? TerminalSize.columns() : OptionalInt.empty());
        if (file != null) {
            checkWritable(file);
        }
    }

    /** Refuses a file that cannot be written, and one that holds a recording. */
    static void checkWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        String cannot = "cannot write " + file + ": ";
        if (folder == null || Files.isDirectory(file)) {
            throw new WrongUsageException(cannot + "it is a folder");
        }
        require(Files.isDirectory(folder), cannot + "the folder " + folder + " does not exist");
        require(Files.isWritable(Files.exists(file) ? file : folder), cannot + "permission denied");
        require(!Recordings.isRecording(file), cannot + "it holds a recording, which would be lost");
    }

    /** Writes the result to the file or to stdout. */
    final void write(String result) {
        Path file = file();
        if (file == null) {
            print(command.commandLine(), result);
        } else {
            checkWritable(file);
            write(file, result);
        }
    }

    static void print(CommandLine command, String text) {
        command.getOut().print(text);
        command.getOut().flush();
    }

    static void write(Path file, String text) {
        try {
            Files.write(file, text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw Failures.cannotWrite(file, e);
        }
    }

    /** Prints each warning as a line on stderr. */
    final void warn(List<String> warnings) {
        Tickswap.warn(command.commandLine(), warnings);
    }
}
