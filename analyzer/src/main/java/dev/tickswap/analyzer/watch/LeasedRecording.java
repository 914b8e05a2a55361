package dev.tickswap.analyzer.watch;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.TargetJvm;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Keeps the target recording for as long as this process lives, and little longer.
 *
 * <p>A process that is killed outright cannot stop what it started. So the agent closes a recording with a name like
 * ours once the pid in it has gone, or at the latest after its maximum age. Each is replaced half way to that age.
 */
final class LeasedRecording {
    static final Duration LEASE = Duration.ofSeconds(60);

    /**
     * Nothing is switched off, not even the adds and cancels that are not read: JFR combines explicit settings only, so
     * an "off" here would also take those events from a recording that gets them by default.
     */
    private static final String SETTINGS = Board.EVENTS.stream()
            .map(event -> "+" + event + "#enabled=true")
            .collect(Collectors.joining(" ", "settings=none ", ""));

    private final Jcmd target;
    /** The pid is not enough, as watchers in different containers can share one. */
    private final String namePrefix = "tickswap-watch-"
            + ProcessHandle.current().pid() + "-" + UUID.randomUUID().toString().substring(0, 8) + "-";

    private final Deque<String> running = new ArrayDeque<>();
    private int started;
    private long startedNanos;
    private boolean stopped;

    /** {@link TargetJvm#jcmd}. */
    interface Jcmd {
        String run(String command) throws IOException;
    }

    LeasedRecording(Jcmd target) {
        this.target = target;
    }

    /** Starts recording, or replaces the recording if half its lease has gone. */
    synchronized void keepAlive(long nowNanos) throws IOException {
        if (stopped || (started > 0 && nowNanos - startedNanos < LEASE.toNanos() / 2)) {
            return;
        }
        String name = namePrefix + ++started;
        running.add(name);
        String reply = target.run("JFR.start name=" + name + " maxage=" + LEASE.toSeconds()
                + "s dumponexit=false maxsize=100M " + SETTINGS);
        if (!reply.contains("Started recording")) {
            throw new UnusableInputException("the JVM could not start a flight recording: "
                    + reply.lines().findFirst().orElse("no reason given"));
        }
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
            target.run("JFR.stop name=" + running.remove());
        }
    }
}
