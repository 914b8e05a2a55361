package dev.tickswap.agent.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordFolderTest {
    private static final String MAGIC = "FLR\0";

    @TempDir
    Path folder;

    private Path path;

    @BeforeEach
    void name() {
        path = folder.resolve("run.jfr");
    }

    @Test
    void earlierRecordingsMoveUpUntilTheOldestMustGo() throws IOException {
        assertThat(record("a", 2)).isNull();
        assertThat(record("b", 2)).isNull();
        assertThat(record("c", 2)).isNull();
        assertThat(record("d", 2)).hasFileName("run.jfr.2");
        assertThat(files()).isEqualTo(Map.of("run.jfr", "d", "run.jfr.1", "c", "run.jfr.2", "b"));
    }

    @Test
    void aNumberThatWasFreedIsFilledBeforeAnyIsDropped() throws IOException {
        for (String content : new String[] {"a", "b", "c"}) {
            record(content, 2);
        }
        Files.delete(folder.resolve("run.jfr.1"));
        assertThat(record("d", 2)).isNull();
        assertThat(files()).isEqualTo(Map.of("run.jfr", "d", "run.jfr.1", "c", "run.jfr.2", "a"));
    }

    @Test
    void theEmptyFilesOfKilledJvmsPushNothingOut() throws IOException {
        record("real", 1);
        for (int crash = 0; crash < 3; crash++) {
            assertThat(record("", 1)).isNull();
        }
        assertThat(files()).isEqualTo(Map.of("run.jfr", "", "run.jfr.1", "real"));
    }

    @Test
    void keepingNoneSaysWhatWasDropped() throws IOException {
        record("a", 0);
        assertThat(record("b", 0)).isEqualTo(path);
        assertThat(files()).isEqualTo(Map.of("run.jfr", "b"));
    }

    @Test
    void aPathThatIsInUseIsLeftAloneAndEachPartHasOneUser() throws IOException {
        Path late;
        try (Closeable owner = RecordFolder.hold(path);
                RecordFolder files = RecordFolder.enter(path, 5)) {
            assertThat(files.vacate()).isFalse();
            Path early = files.freePart();
            try (Closeable first = RecordFolder.hold(early)) {
                late = write(files.freePart(), "late");
            }
            assertThat(late).isNotEqualTo(early);
            files.place(write(early, "early"));
        }
        write(path, "owner");
        try (RecordFolder files = RecordFolder.enter(path, 5)) {
            files.place(late);
        }
        assertThat(files()).isEqualTo(Map.of("run.jfr", "late", "run.jfr.1", "owner", "run.jfr.2", "early"));
    }

    @Test
    void filesThatAreNoRecordingsKeepTheirNames() throws IOException {
        Files.writeString(folder.resolve("run.jfr.1"), "a log");
        for (String content : new String[] {"a", "b", "c"}) {
            record(content, 1);
        }
        assertThat(files()).isEqualTo(Map.of("run.jfr", "c", "run.jfr.1", "a log", "run.jfr.2", "b"));
        Files.writeString(path, "another log");
        try (RecordFolder files = RecordFolder.enter(path, 1)) {
            assertThat(files.vacate()).isFalse();
        }
        assertThat(path).hasContent("another log");
    }

    private static Path write(Path file, String content) throws IOException {
        return Files.writeString(file, content.isEmpty() ? "" : MAGIC + content);
    }

    private Path record(String content, int keep) throws IOException {
        try (RecordFolder files = RecordFolder.enter(path, keep)) {
            assertThat(files.vacate()).isTrue();
            write(path, content);
            return files.dropped();
        }
    }

    private Map<String, String> files() throws IOException {
        var contents = new TreeMap<String, String>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                contents.put(
                        file.getFileName().toString(), Files.readString(file).replace(MAGIC, ""));
            }
        }
        return contents;
    }
}
