package dev.tickswap.analyzer.watch;

import static dev.tickswap.analyzer.watch.Samples.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LeasedRecordingTest {
    private final List<String> commands = new ArrayList<>();
    private final LeasedRecording recording = new LeasedRecording(command -> {
        commands.add(command.replaceAll("JFR\\.(\\w+) name=\\S+-(\\d+)( .*)?", "$1 $2"));
        return "Started recording 1.";
    });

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
        var refused = new LeasedRecording(command -> "Module jdk.jfr not found.\nFlight Recorder can not be enabled.");
        assertThatThrownBy(() -> refused.keepAlive(0)).hasMessageEndingWith("Module jdk.jfr not found.");
    }
}
