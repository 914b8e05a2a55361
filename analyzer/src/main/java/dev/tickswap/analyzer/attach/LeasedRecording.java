package dev.tickswap.analyzer.attach;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Keeps the target recording for as long as this process lives, and little longer. Each recording is replaced half way
 * to the age at which the agent would close it.
 */
final class LeasedRecording {
    private final RecordingCommands.Jcmd target;
    private final String settings;
    private final Deque<String> running = new ArrayDeque<>();
    private long startedNanos;
    private boolean stopped;

    /**
     * Nothing is switched off, not even the adds and cancels that are not read: JFR combines explicit settings only, so
     * an "off" here would also take those events from a recording that gets them by default.
     */
    LeasedRecording(RecordingCommands.Jcmd target, List<String> events) {
        this.target = target;
        this.settings =
                events.stream().map(event -> "+" + event + "#enabled=true").collect(Collectors.joining(" "));
    }

    /** Starts recording, or replaces the recording if half its lease has gone. */
    synchronized void keepAlive(long nowNanos) throws IOException {
        Duration lease = EventFeed.LEASE;
        if (stopped || (!running.isEmpty() && nowNanos - startedNanos < lease.toNanos() / 2)) {
            return;
        }
        String name = RecordingCommands.newName();
        running.add(name);
        RecordingCommands.start(target, name, lease, "dumponexit=false maxsize=100M " + settings);
        startedNanos = nowNanos;
        stopAllBut(1);
    }

    /** Stops recording for good. Safe to call twice, and from a shutdown hook. */
    synchronized void stop() throws IOException {
        stopped = true;
        stopAllBut(0);
    }

    private void stopAllBut(int newest) throws IOException {
        while (running.size() > newest) {
            RecordingCommands.stop(target, running.remove());
        }
    }
}
