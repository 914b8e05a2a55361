package dev.tickswap.analyzer.ab;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Processes that we started and everything that they were seen to start, including what outlives its parent. */
final class ProcessTree {
    static final Duration POLL = Duration.ofMillis(50);

    /** Each look reads the whole process table, on the machine that is being measured. */
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);

    /** Parents come before their children, so that a supervising script is stopped before it can restart one. */
    private final Set<ProcessHandle> members = new LinkedHashSet<>();

    private final Supplier<List<ProcessHandle>> detached;
    private long nextLookNanos = System.nanoTime();

    /** {@code detached} lists members that may have lost their parent before they could be seen. */
    ProcessTree(Supplier<List<ProcessHandle>> detached) {
        this.detached = detached;
    }

    Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        members.add(process.toHandle());
        return process;
    }

    /** A member is found only while its parent lives, so call this often. */
    void watch() {
        if (System.nanoTime() - nextLookNanos >= 0) {
            refresh();
            nextLookNanos = System.nanoTime() + LOOK_EVERY.toNanos();
        }
    }

    /** Notes new members and forgets those that ended. */
    private void refresh() {
        members.addAll(detached.get());
        members.removeIf(member -> !isRunning(member));
        for (ProcessHandle member : List.copyOf(members)) {
            if (member.parent().filter(members::contains).isEmpty()) {
                member.descendants().forEach(members::add);
            }
        }
    }

    /** Sends every member SIGTERM, and SIGKILL after the grace period. Returns whether SIGTERM was enough. */
    boolean stop(Duration grace) throws InterruptedException {
        long deadlineNanos = System.nanoTime() + grace.toNanos();
        refresh();
        Set<ProcessHandle> asked = new HashSet<>(members);
        members.forEach(ProcessHandle::destroy);
        while (!members.isEmpty() && System.nanoTime() - deadlineNanos < 0) {
            Thread.sleep(POLL.toMillis());
            refresh();
            // What a script starts while it cleans up may finish, but a new JVM would never be told to.
            detached.get().stream().filter(asked::add).forEach(ProcessHandle::destroy);
        }
        members.forEach(ProcessHandle::destroyForcibly);
        return members.isEmpty();
    }

    /**
     * {@code isAlive} alone holds for a zombie, and in a container with no init an orphan stays one for ever. A zombie
     * has no executable.
     */
    static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}
