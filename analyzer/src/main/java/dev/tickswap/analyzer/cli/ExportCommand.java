package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.cli.WrongUsageException.require;

import dev.tickswap.analyzer.export.Column;
import dev.tickswap.analyzer.export.Exporter;
import dev.tickswap.analyzer.export.Format;
import dev.tickswap.analyzer.recording.Recordings;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description =
                "Writes one row per event, for DuckDB, Spark, Trino or a spreadsheet, or a timeline for Perfetto.")
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "PATH", description = "A recording, or a folder of them.")
    private @Nullable List<Path> paths;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, jsonl, or trace for Perfetto. Default: jsonl if the -o file is named so, else csv.")
    private @Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the rows here instead of to stdout, which is -; with gzip if the name ends in .gz.")
    private @Nullable Path named;

    @Mixin
    private final StretchOptions stretch = new StretchOptions();

    @Option(names = "--schema", description = "Print the columns and their types as a CREATE TABLE statement.")
    private boolean schema;

    @Override
    public Integer call() {
        Path file = OutputFile.fileOrStdout(named);
        if (schema) {
            require(paths == null && file == null, "--schema takes no PATH and no -o");
            print(Column.createTable());
            return Tickswap.DONE;
        }
        if (paths == null) {
            throw new WrongUsageException("Missing required parameter: 'PATH'");
        }
        if (file != null) {
            OutputFile.checkWritable(file);
        }
        Recordings recordings = stretch.narrow(Recordings.find(paths));
        try {
            Tickswap.warn(spec.commandLine(), file == null ? toStdout(recordings) : toFile(recordings, file));
        } catch (IOException e) {
            if (!Failures.isClosedPipe(e)) {
                throw Failures.cannotWrite(file == null ? "to stdout" : file, e);
            }
        }
        return Tickswap.DONE;
    }

    private List<String> toStdout(Recordings recordings) throws IOException {
        // System.out would hide a full disk or a closed pipe until the last row.
        return Exporter.export(recordings, format(), new FileOutputStream(FileDescriptor.out), bytes -> {});
    }

    /** The file appears whole or not at all: a query over half an export would give wrong answers in silence. */
    private List<String> toFile(Recordings recordings, Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            return write(recordings, file);
        }
        Path target = Files.exists(file) ? file.toRealPath() : file;
        Path partial =
                target.resolveSibling(".tickswap-" + ProcessHandle.current().pid() + ".part");
        partial.toFile().deleteOnExit();
        List<String> warnings = write(recordings, partial);
        Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        return warnings;
    }

    private List<String> write(Recordings recordings, Path target) throws IOException {
        try (OutputStream plain = Files.newOutputStream(target);
                Progress progress = Progress.ofBytes("Exporting", recordings.sizeBytes())) {
            return Exporter.export(
                    recordings, format(), fileName().endsWith(".gz") ? new QuickGzip(plain) : plain, progress);
        }
    }

    private Format format() {
        if (format != null) {
            return format;
        }
        return fileName().matches(".*\\.(jsonl|ndjson|json)(\\.gz)?") ? Format.JSONL : Format.CSV;
    }

    private String fileName() {
        return String.valueOf(named).toLowerCase(Locale.ROOT);
    }

    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, 1 << 16);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
