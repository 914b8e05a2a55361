package dev.tickswap.agent.recording;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tickswap.agent.internals.Descriptors;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Disk space and descriptors that are held so that a recording can be ended in good order when none are left. */
final class Reserve {
    /** What JFR may have in its buffers, and writes when a recording stops. */
    static final long BYTES = 2 * DiskBudget.MB;

    private final Deque<FileChannel> files = new ArrayDeque<>();

    boolean isHeld() {
        return !files.isEmpty();
    }

    /** The files have no names once they are open, so a JVM that is killed leaves none behind. */
    void take(File folder) throws IOException {
        Path prefix = Files.createDirectories(folder.toPath())
                .resolve(".tickswap-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
        try {
            while (files.size() < Descriptors.NEEDED) {
                FileChannel file =
                        FileChannel.open(Path.of(prefix + "-" + files.size()), CREATE_NEW, WRITE, DELETE_ON_CLOSE);
                files.add(file);
                ByteBuffer zeros = ByteBuffer.allocate(1 << 15);
                for (long written = 0; written < BYTES / Descriptors.NEEDED; ) {
                    written += file.write(zeros.clear());
                }
            }
        } catch (IOException e) {
            release();
            throw e;
        }
    }

    void release() {
        while (!files.isEmpty()) {
            try {
                files.remove().close();
            } catch (IOException e) {
                // It is closed all the same.
            }
        }
    }
}
