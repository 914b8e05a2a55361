package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.cli.WrongUsageException.require;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} and {@code -o} options of the commands that have no page. */
final class PlainOutput extends OutputFile {
    enum Format {
        TEXT,
        JSON
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text or json. Default: json if the -o file ends in .json or .jsonl, else text.")
    private @Nullable Format format;

    @Override
    boolean isText() {
        return format == null ? !nameEndsIn("jsonl?|ndjson") : format == Format.TEXT;
    }

    @Override
    void check() {
        require(
                format != null || !nameEndsIn("html?"),
                command.name() + " makes no page; its formats are text and json");
        super.check();
    }
}
