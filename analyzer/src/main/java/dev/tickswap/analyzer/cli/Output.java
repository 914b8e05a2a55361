package dev.tickswap.analyzer.cli;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} and {@code -o} options of the commands that can make a page. */
final class Output extends OutputFile {
    enum Format {
        TEXT,
        JSON,
        HTML
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, json or html. Default: json or html if the -o file ends so, else text.")
    private @Nullable Format format;

    private Format format() {
        if (format != null) {
            return format;
        }
        return nameEndsIn("json") ? Format.JSON : nameEndsIn("html?") ? Format.HTML : Format.TEXT;
    }

    @Override
    boolean isText() {
        return format() == Format.TEXT;
    }

    /** Writes the result in the format that was asked for. */
    <T> void write(T result, Function<T, String> text, Function<T, String> json, Function<T, String> page) {
        write(
                switch (format()) {
                    case TEXT -> text.apply(result);
                    case JSON -> json.apply(result);
                    case HTML -> page.apply(result);
                });
    }
}
