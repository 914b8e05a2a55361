package dev.tickswap.analyzer.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import jdk.jfr.Name;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecoderTest {
    @TempDir
    Path folder;

    @Name("tickswap.QueueStalled")
    static class SparseStall extends jdk.jfr.Event {
        String fromTheFuture = "ignored";
        int workers = 2;
        long schedulerId = 7;
        String runningTask;
    }

    @Name("tickswap.SchedulerCreated")
    static class NewKind extends jdk.jfr.Event {
        long schedulerId = 7;
        String kind = "akka";
        String createdAt;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void everyReleasedEventAndFieldIsStillDeclared(int format) throws IOException {
        Path file = folder.resolve("old.jfr");
        try (var in = new GZIPInputStream(getClass().getResourceAsStream("../cli/format-" + format + ".jfr.gz"))) {
            Files.copy(in, file);
        }
        Map<String, Schema> declared = Schema.types().stream().collect(Collectors.toMap(Schema::nameOf, Schema::of));
        try (var old = new RecordingFile(file)) {
            var released = old.readEventTypes().stream()
                    .filter(type -> type.getName().startsWith("tickswap."))
                    .toList();
            assertThat(released)
                    .isNotEmpty()
                    .allSatisfy(type -> assertThat(declared.get(type.getName()).fields())
                            .map(field -> field.type().getName() + " " + field.name())
                            .containsAll(type.getFields().stream()
                                    .skip(4)
                                    .map(field -> field.getTypeName() + " " + field.getName())
                                    .toList()));
        }
    }

    @Test
    void whatAnotherFormatLacksOrAddsDoesNoHarm() throws IOException {
        Path file = folder.resolve("other.jfr");
        try (var recording = new jdk.jfr.Recording()) {
            recording.start();
            new SparseStall().commit();
            new NewKind().commit();
            recording.dump(file);
        }
        List<Event> events = RecordingFile.readAllEvents(file).stream()
                .map(new Decoder()::decode)
                .toList();

        assertThat(events)
                .containsExactly(
                        new EvidenceEvent.QueueStalled(events.get(0).timeNanos(), 7, 0, 0, 0, 2, 0, null, null),
                        new Event.Created(events.get(1).timeNanos(), 7, SchedulerKind.UNKNOWN, "unknown", "unknown"));
    }
}
