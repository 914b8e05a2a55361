package dev.tickswap.agent.internals;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A command that has left something running in this JVM. One in another container cannot be seen, and is never gone. */
public final class OtherProcess {
    /** Each JVM works a start out from the time of the boot, which moves when the clock is set. */
    private static final long START_SLACK_MILLIS = 5_000;

    private final @Nullable ProcessHandle process;
    private final boolean commandKnown;

    /** {@code startMillis} tells it from a stranger that has its pid in this container; 0 if it is not known. */
    public OtherProcess(long pid, long startMillis) {
        Optional<ProcessHandle> found = ProcessHandle.of(pid);
        Optional<Instant> start = found.flatMap(handle -> handle.info().startInstant());
        boolean stranger = startMillis != 0
                && start.isPresent()
                && Math.abs(start.get().toEpochMilli() - startMillis) > START_SLACK_MILLIS;
        process = stranger ? null : found.orElse(null);
        commandKnown = process != null && process.info().command().isPresent();
    }

    public boolean isGone() {
        // A process that has ended counts as alive until its parent collects it, but no longer has a command.
        return process != null
                && (!process.isAlive()
                        || (commandKnown && process.info().command().isEmpty()));
    }
}
