package dev.tickswap.analyzer.ab;

import dev.tickswap.analyzer.compare.ArmFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Where one run's files go in its arm's folder. */
record RunFiles(Path armFolder, int number) {
    private static final int TAIL_BYTES = 4_096;
    private static final int TAIL_LINES = 5;

    Path log() {
        return file(".log");
    }

    /** The log's last few lines, without the JVM's echo of its options. */
    List<String> logTail() throws IOException {
        try (InputStream in = Files.newInputStream(log())) {
            in.skipNBytes(Math.max(0, Files.size(log()) - TAIL_BYTES));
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

    /** JVMs record here, so that a run which fails or is cut short, however rudely, is never taken for a whole one. */
    Path uncounted() {
        return file(ArmFolder.UNCOUNTED);
    }

    /** Makes the run count: one recording becomes {@code run-01.jfr}, several the folder {@code run-01}. */
    Path keep(List<Path> recordings) throws IOException {
        if (recordings.size() > 1) {
            return Files.move(uncounted(), file(""));
        }
        Path kept = Files.move(recordings.get(0), file(".jfr"));
        Files.delete(uncounted());
        return kept;
    }

    private Path file(String suffix) {
        return armFolder.resolve(String.format(Locale.ROOT, "run-%02d%s", number, suffix));
    }
}
