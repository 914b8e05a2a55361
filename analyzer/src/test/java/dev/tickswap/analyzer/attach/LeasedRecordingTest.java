package dev.tickswap.analyzer.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LeasedRecordingTest {
    private static final long SECOND = 1_000_000_000;

    private final List<String> commands = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final LeasedRecording recording = new LeasedRecording(this::jcmd, List.of());

    /** Notes the command, with recordings numbered as they first appear. */
    private String jcmd(String command) {
        String[] words = command.split(" ", 3);
        if (!names.contains(words[1])) {
            names.add(words[1]);
        }
        commands.add(words[0].replace("JFR.", "") + " " + (names.indexOf(words[1]) + 1));
        return "Started recording 1.";
    }

    @Test
    void theNextRecordingStartsBeforeTheLastStopsAndWellWithinItsLease() throws IOException {
        recording.keepAlive(0);
        recording.keepAlive(29 * SECOND);
        assertThat(commands).containsExactly("start 1");
        recording.keepAlive(30 * SECOND);
        assertThat(commands).containsExactly("start 1", "start 2", "stop 1");
    }

    @Test
    void nothingStartsAfterAStop() throws IOException {
        recording.keepAlive(0);
        recording.stop();
        recording.keepAlive(100 * SECOND);
        recording.stop();
        assertThat(commands).containsExactly("start 1", "stop 1");
    }

    @Test
    void aRefusalComesBackInTheJvmsWords() {
        var refused = new LeasedRecording(
                command -> "Module jdk.jfr not found.\nFlight Recorder can not be enabled.", List.of());
        assertThatThrownBy(() -> refused.keepAlive(0)).hasMessageEndingWith("Module jdk.jfr not found.");
    }
}
