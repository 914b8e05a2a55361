package dev.tickswap.analyzer.compare;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.recording.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A record in a file of its own. Keys that a later release adds are ignored. */
final class JsonFile {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private JsonFile() {}

    static void write(Path file, Record value) throws IOException {
        Files.writeString(file, MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n");
    }

    /** Throws {@link UnusableInputException} if the file cannot be read, or holds something else. */
    static <T extends Record> T read(Path file, Class<T> type) {
        try {
            T value = MAPPER.readValue(Files.readAllBytes(file), type);
            if (value == null) {
                throw damaged(file);
            }
            return value;
        } catch (JsonProcessingException e) {
            throw damaged(file);
        } catch (IOException e) {
            throw Recordings.unreadable(file, e);
        }
    }

    private static UnusableInputException damaged(Path file) {
        return new UnusableInputException(file + " is damaged, or was not written by tickswap ab");
    }
}
