package dev.tickswap.agent.jfr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jdk;
import java.io.IOException;
import java.time.Duration;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.junit.jupiter.api.Test;

class WatchLeaseTest {
    private static final long OWN_PID = ProcessHandle.current().pid();
    /** Above any system's largest. */
    private static final long UNSEEN_PID = 999_999_999;

    private static final Duration SHORT = Duration.ofMillis(1);
    private static final Duration LONG = Duration.ofHours(1);

    public static final class Idle {
        public static void main(String[] args) throws IOException {
            System.in.read();
        }
    }

    @Test
    void closesOnlyAWatchersRecordingWhoseLeaseHasRunOut() {
        try (Recording foreign = start("tickswap-watch-mine", SHORT);
                Recording living = start(nameFor(OWN_PID), LONG);
                Recording outsideTheContainer = start(nameFor(UNSEEN_PID), LONG);
                Recording expired = start(nameFor(OWN_PID), Duration.ofMillis(300))) {
            awaitClosed(expired);
            assertThat(new Recording[] {foreign, living, outsideTheContainer})
                    .extracting(Recording::getState)
                    .containsOnly(RecordingState.RUNNING);
        }
    }

    @Test
    void closesTheRecordingOfAWatcherThatWasKilled() throws IOException {
        try (Fork watcher = Fork.startJava(Jdk.current(), Fork.program(Idle.class));
                Recording recording = start(nameFor(watcher.process().pid()), LONG)) {
            watcher.process().destroyForcibly();
            awaitClosed(recording);
        }
    }

    private static String nameFor(long pid) {
        return "tickswap-watch-" + pid + "-0a1b2c3d-1";
    }

    private static Recording start(String name, Duration lease) {
        var recording = new Recording();
        recording.setName(name);
        recording.setMaxAge(lease);
        recording.start();
        WatchLease.stateChanged(recording);
        return recording;
    }

    private static void awaitClosed(Recording recording) {
        await().atMost(Duration.ofMinutes(1)).until(() -> recording.getState() == RecordingState.CLOSED);
    }
}
