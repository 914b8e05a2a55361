package dev.tickswap.analyzer.ab;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The command that drives a server during one run. It keeps our own environment, so a JVM in it gets no agent. */
final class Load {
    private static final Duration RETRY_PAUSE = Duration.ofMillis(250);

    /** The shell's statuses for a command that it cannot run or cannot find; the last is that of Windows. */
    private static final Set<Integer> NOT_STARTED = Set.of(126, 127, 9009);

    private final ProcessBuilder builder;
    private final Path log;
    private final ProcessTree tree = new ProcessTree(List::of);
    private @Nullable Process process;
    private long nextStartNanos = System.nanoTime();

    Load(String command, Path log) {
        List<String> words = File.separatorChar == '\\' ? List.of("cmd", "/c", command) : List.of("sh", "-c", command);
        this.builder =
                new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile()));
        this.log = log;
    }

    /**
     * Starts the load, or looks at how it is doing. One that fails during the warm-up is started again: the server may
     * not have been listening yet.
     *
     * @param mustSucceed the warm-up is over
     * @return whether it has ended, and well
     */
    boolean advance(boolean mustSucceed) throws IOException, RunFailedException {
        tree.watch();
        if (process == null) {
            if (System.nanoTime() - nextStartNanos >= 0) {
                process = tree.start(builder);
                process.getOutputStream().close();
            }
            return false;
        }
        if (process.isAlive()) {
            return false;
        }
        if (process.exitValue() == 0) {
            return true;
        }
        boolean started = !NOT_STARTED.contains(process.exitValue());
        if (mustSucceed || !started) {
            List<String> tail = RunFiles.tail(log);
            throw new RunFailedException("the load command exited with status " + process.exitValue()
                    + (tail.isEmpty() ? "" : ": " + tail.get(tail.size() - 1)) + " (see " + log
                    + (started ? "; if the server was not up yet, give it more --warmup)" : ")"));
        }
        process = null;
        nextStartNanos = System.nanoTime() + RETRY_PAUSE.toNanos();
        return false;
    }

    void stop(Duration grace) throws InterruptedException {
        tree.stop(grace);
    }
}
