package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Failures in words for people, in place of the JDK's exceptions. */
final class Failures {
    /** What the JVM puts in an argument for each byte that the locale's character set lacks. */
    private static final char UNREADABLE = '\ufffd';

    private Failures() {}

    /** One line for whatever ended a command. */
    static String describe(Exception failure) {
        if (failure instanceof UnusableInputException) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof UncheckedIOException unchecked) {
            return describe(Objects.requireNonNull(unchecked.getCause()));
        }
        if (failure instanceof FileSystemException file) {
            return "cannot use " + file.getFile() + ": " + reason(file);
        }
        if (failure instanceof IOException io) {
            return reason(io);
        }
        if (failure instanceof InvalidPathException path) {
            return garbledByLocale(List.of(path.getInput())).orElse(path.getReason() + ": " + path.getInput());
        }
        return failure.toString();
    }

    static UnusableInputException cannotWrite(Object where, IOException failure) {
        return new UnusableInputException("cannot write " + where + ": " + reason(failure), failure);
    }

    /** The cause alone, without the file's name. */
    static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return "it already exists";
        }
        String reason = failure instanceof FileSystemException file ? file.getReason() : failure.getMessage();
        return Objects.requireNonNullElse(reason, failure.getClass().getSimpleName());
    }

    /**
     * Whether a reader such as {@code head} has seen all that it wants, which is no error. Only the message tells, and
     * the system words that in the user's language, so it is compared with that of a pipe closed on purpose.
     */
    static boolean isClosedPipe(IOException failure) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException closed) {
            return Objects.equals(closed.getMessage(), failure.getMessage());
        }
    }

    /** What to do about the first of these words that the JVM could not read in this locale, if there is one. */
    static Optional<String> garbledByLocale(List<String> words) {
        String charset = System.getProperty("native.encoding", "UTF-8");
        return words.stream()
                .filter(word -> word.indexOf(UNREADABLE) >= 0 && !charset.equalsIgnoreCase("UTF-8"))
                .findFirst()
                .map(word -> "\"" + word.replace(UNREADABLE, '?') + "\" has characters that this locale (" + charset
                        + ") cannot spell; run the command in a UTF-8 locale, as with LC_ALL=C.UTF-8");
    }
}
