package dev.tickswap.analyzer.attach;

import static java.util.Objects.requireNonNullElse;

import dev.tickswap.core.config.SwapReply;
import dev.tickswap.core.config.SwapRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Swaps that do not outlive this process. Each is laid over the settings that a scheduler had before the first, and
 * the agent puts those back by itself if this process is killed. Meanwhile it refuses anyone else's swap.
 */
public final class SwapLease implements AutoCloseable {
    private final TargetJvm jvm;
    private final Path agentJar;
    private final String scheduler;
    private final String token = UUID.randomUUID().toString().substring(0, 8);
    private boolean held;

    /** Changes nothing yet. With a {@code scheduler} text, only those that have it in their name or site are swapped. */
    public SwapLease(TargetJvm jvm, Path agentJar, @Nullable String scheduler) {
        this.jvm = jvm;
        this.agentJar = agentJar;
        this.scheduler = requireNonNullElse(scheduler, "");
    }

    /**
     * Returns when the tasks have moved.
     *
     * @param options with absolute paths
     * @param holdFor how long the agent waits for the next swap before it puts the schedulers back
     */
    public synchronized SwapReply swap(String options, Duration holdFor) throws IOException {
        SwapReply reply = jvm.swap(agentJar, request(options, holdFor));
        held = true;
        return reply;
    }

    /** Puts every scheduler back. Safe to call twice, and from a shutdown hook. */
    @Override
    public synchronized void close() throws IOException {
        if (held) {
            held = false;
            jvm.swap(agentJar, request("", Duration.ZERO));
        }
    }

    private SwapRequest request(String options, Duration holdFor) {
        ProcessHandle self = ProcessHandle.current();
        long startMillis = self.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
        return new SwapRequest(
                options, scheduler, new SwapRequest.Lease(token, self.pid(), startMillis, holdFor.toMillis()));
    }
}
