package dev.tickswap.analyzer.attach;

import dev.tickswap.analyzer.UnusableInputException;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Starts and stops recordings in a target JVM that do not outlive this process.
 *
 * <p>A process that is killed outright cannot stop what it started. So the agent closes a recording with a name like
 * ours once the pid in it has gone, or at the latest after its maximum age.
 */
final class RecordingCommands {
    /** The pid is not enough, as commands in different containers can share one. */
    private static final String PREFIX = "tickswap-watch-"
            + ProcessHandle.current().pid() + "-" + UUID.randomUUID().toString().substring(0, 8) + "-";

    private static final AtomicLong NAMED = new AtomicLong();

    /** {@link TargetJvm#jcmd}. */
    interface Jcmd {
        String run(String command) throws IOException;
    }

    private RecordingCommands() {}

    static String newName() {
        return PREFIX + NAMED.incrementAndGet();
    }

    static void start(Jcmd target, String name, Duration lease, String arguments) throws IOException {
        String reply =
                target.run("JFR.start name=" + name + " maxage=" + lease.toSeconds() + "s settings=none " + arguments);
        if (!reply.contains("Started recording")) {
            throw new UnusableInputException("the JVM could not start a flight recording: "
                    + reply.lines().findFirst().orElse("no reason given"));
        }
    }

    static void stop(Jcmd target, String name) throws IOException {
        target.run("JFR.stop name=" + name);
    }
}
