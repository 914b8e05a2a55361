package dev.tickswap.analyzer.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jdk.jfr.AnnotationElement;
import jdk.jfr.EventFactory;
import jdk.jfr.Name;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds our own reading of timers to the JDK's parser. */
class ChunkReaderTest {
    @TempDir
    Path folder;

    @Name("tickswap.TimerFire")
    static class NewerFire extends jdk.jfr.Event {
        double load = -0.1;
        long timerId;
        byte mode = -1;
        String task;
        float share = -0.1f;
        Class<?> type = String.class;
        String note = "a text that no record has";
        long schedulerId = 7;
        char letter = '€';
        long skew;
    }

    @Name("tickswap.SchedulerCreated")
    static class Created extends jdk.jfr.Event {
        long schedulerId = 7;
        String createdAt = "<site>";
    }

    @Test
    void everyFieldGoesToItsComponent() throws IOException {
        Map<Class<?>, Object> values =
                Map.of(long.class, -7L, int.class, -7, boolean.class, true, String.class, "text");
        assertReadAsByTheJdk(21, record(() -> {
            for (var type : List.of(Event.Add.class, Event.Fire.class, Event.Cancel.class)) {
                var fields = Schema.of(type).fields();
                var factory = EventFactory.create(
                        List.of(new AnnotationElement(Name.class, Schema.nameOf(type))),
                        fields.stream()
                                .map(field -> new ValueDescriptor(field.type(), field.name()))
                                .toList());
                // One field at a time, so that two flags cannot stand in for each other.
                for (int index = 0; index < fields.size(); index++) {
                    var event = factory.newEvent();
                    event.set(index, values.get(fields.get(index).type()));
                    event.commit();
                }
            }
        }));
    }

    @Test
    void newFieldsAndTextsAndNumbersOfAnyLengthAreRead() throws IOException {
        // JFR pools a text of middling length once it has seen it before.
        var tasks = List.of("", "Job", "Größe€\uD83D\uDE00", "com.example.Größe€.refresh", "x".repeat(100_000));
        assertReadAsByTheJdk(
                20_000,
                record(() -> IntStream.range(0, 20_000).forEach(index -> {
                    var fire = new NewerFire();
                    fire.begin();
                    fire.timerId = 1L << index;
                    fire.skew = fire.timerId - 1;
                    fire.task = tasks.get(index < 15 ? index % 5 : index % 4);
                    fire.commit();
                })));
    }

    @ParameterizedTest
    @ValueSource(strings = {"<site>", "<task>"})
    void aTextInNoKnownFormIsDamage(String text) throws IOException {
        Path file = record(() -> {
            var fire = new NewerFire();
            fire.task = "<task>";
            fire.commit();
            new Created().commit();
        });
        byte[] bytes = Files.readAllBytes(file);
        bytes[new String(bytes, ISO_8859_1).indexOf("\4\6" + text)] = 9;
        Files.write(file, bytes);

        assertThatThrownBy(() -> timers(file)).isInstanceOf(ChunkReader.DamagedException.class);
        assertThatThrownBy(() -> timers(file, Integer.MAX_VALUE)).isInstanceOf(ChunkReader.DamagedException.class);
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aSizeThatLeadsBackwardsIsDamage() throws IOException {
        Path file = record(() -> {
            var created = new Created();
            created.createdAt = "<room for two>";
            created.commit();
        });
        byte[] bytes = Files.readAllBytes(file);
        int text = new String(bytes, ISO_8859_1).indexOf("<room for two>");
        try (var in = new ChunkInput(file)) {
            int position = 0;
            for (int next = Chunk.HEADER_SIZE; next < text; next += (int) in.nextNumber()) {
                position = next;
                in.seek(next);
            }
            // An event of one byte, and then one of minus one.
            bytes[position] = 1;
            Arrays.fill(bytes, position + 1, position + 10, (byte) -1);
        }
        Files.write(file, bytes);

        assertThatThrownBy(() -> timers(file)).isInstanceOf(ChunkReader.DamagedException.class);
    }

    private Path record(Runnable events) throws IOException {
        Path file = folder.resolve("timers.jfr");
        try (var recording = new jdk.jfr.Recording()) {
            recording.start();
            events.run();
            recording.dump(file);
        }
        return file;
    }

    private static void assertReadAsByTheJdk(int least, Path file) throws IOException {
        assertThat(timers(file))
                .hasSizeGreaterThanOrEqualTo(least)
                .isEqualTo(timers(file, least / 2))
                .isEqualTo(timers(file, Integer.MAX_VALUE))
                .isEqualTo(RecordingFile.readAllEvents(file).stream()
                        .map(new Decoder()::decode)
                        .filter(Event.OfTimer.class::isInstance)
                        .toList());
    }

    private static List<Event> timers(Path file) throws IOException {
        return timers(file, 0);
    }

    private static List<Event> timers(Path file, int ahead) throws IOException {
        List<Chunk> chunks = Chunk.scan(file).chunks();
        assertThat(chunks).hasSize(1);
        var reader = new ChunkReader(chunks.get(0), file, 0, false, null);
        reader.parse();
        reader.readAhead(ahead, () -> true);
        List<Event> timers = new ArrayList<>();
        reader.readTimers(timers::add);
        return timers;
    }
}
