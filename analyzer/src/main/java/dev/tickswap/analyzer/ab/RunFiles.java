package dev.tickswap.analyzer.ab;

import dev.tickswap.analyzer.compare.ArmFolder;
import dev.tickswap.analyzer.compare.Plan;
import dev.tickswap.analyzer.compare.Usage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where one run's files go in its arm's folder. */
record RunFiles(Path armFolder, int number) {
    private static final int TAIL_BYTES = 4_096;
    private static final int TAIL_LINES = 5;

    Path log() {
        return file(".log");
    }

    /** A log's last few lines, without the JVM's echo of its options. */
    static List<String> tail(Path log) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(Math.max(0, Files.size(log) - TAIL_BYTES));
            List<String> lines = new String(in.readNBytes(TAIL_BYTES), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("Picked up " + ToolOptions.VARIABLE))
                    .map(String::strip)
                    .toList();
            return lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size());
        }
    }

    Path loadLog() {
        return file(".load.log");
    }

    Path recording() {
        return file(".jfr");
    }

    Path usage() {
        return file(Usage.SUFFIX);
    }

    /** JVMs record here, so that a run which fails or is cut short, however rudely, is never taken for a whole one. */
    Path uncounted() {
        return file(ArmFolder.UNCOUNTED);
    }

    /** Makes the run count: one recording becomes {@code run-01.jfr}, several the folder {@code run-01}. */
    Path keep(List<Path> recordings) throws IOException {
        if (recordings.size() > 1) {
            return Files.move(uncounted(), file(""));
        }
        for (Path only : recordings) {
            Files.move(only, recording());
        }
        Files.delete(uncounted());
        return recording();
    }

    private Path file(String suffix) {
        return armFolder.resolve(Plan.runName(number) + suffix);
    }
}
