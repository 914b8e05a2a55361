package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import picocli.CommandLine;

/** Turns Ctrl-C and SIGTERM into an interrupt, and holds the JVM's exit until the work has cleaned up and reported. */
final class Interruption {
    /** Gives an exit status. */
    interface Work {
        int run() throws IOException;
    }

    private Interruption() {}

    /** Runs the work on this thread. After a signal, the JVM ends with that signal's status and not the work's. */
    static int guard(CommandLine command, Work work) throws IOException {
        Semaphore ended = new Semaphore(0);
        Thread worker = Thread.currentThread();
        Thread hook = new Thread(() -> {
            worker.interrupt();
            ended.acquireUninterruptibly();
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            return work.run();
        } catch (UnusableInputException | IOException e) {
            // Printed here because, once the hook is let go, the JVM may halt before anything else could.
            Tickswap.complain(command, Failures.describe(e));
            return Tickswap.UNUSABLE_INPUT;
        } finally {
            ended.release();
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException exiting) {
                // The hook is already running.
            }
        }
    }
}
