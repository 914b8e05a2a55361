package dev.tickswap.agent.command;

import dev.tickswap.agent.internals.Housekeeper;
import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Listens while a command is expected, and serves those that have come. Only the JVM's user and root can connect. */
final class CommandSocket implements Housekeeper.Chore {
    /** Other tools read the agent properties too, and never come. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long SENDING_NANOS = TimeUnit.MICROSECONDS.toNanos(200);
    private static final int MAX_LEASES = 32;

    private final Doorbell.Handler handler;
    private final Queue<Lease> leases = new ConcurrentLinkedQueue<>();
    private final Path path;
    private @Nullable ServerSocketChannel server;
    private int expected;
    private long closeNanos;

    CommandSocket(Doorbell.Handler handler) {
        this.handler = handler;
        // The JVM's own attach socket is in /tmp, so that is writable. And a socket's path must be short.
        String folder = File.separatorChar == '/' ? "/tmp" : System.getProperty("java.io.tmpdir");
        this.path = Path.of(
                folder, ".tickswap_pid" + ProcessHandle.current().pid() + "_" + Long.toHexString(System.nanoTime()));
    }

    /** Returns where one more command can connect. */
    synchronized Path expectCommand() throws IOException {
        if (leases.size() >= MAX_LEASES) {
            throw new IOException(MAX_LEASES + " commands are connected already");
        }
        try {
            if (server == null) {
                listen();
            }
            expected++;
            closeNanos = System.nanoTime() + PATIENCE_NANOS;
            Housekeeper.add(this);
            return path;
        } catch (IOException | RuntimeException | Error e) {
            stopListening();
            throw e;
        }
    }

    synchronized void endAll() {
        expected = 0;
        leases.forEach(Lease::endWhenSent);
    }

    @Override
    public long turn() {
        boolean listening = accept();
        leases.removeIf(lease -> !lease.serve(System.nanoTime()));
        boolean sending = leases.stream().anyMatch(Lease::isSending);
        return sending ? SENDING_NANOS : listening || !leases.isEmpty() ? POLL_NANOS : Housekeeper.DONE;
    }

    private void listen() throws IOException {
        ServerSocketChannel opened = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        server = opened;
        opened.bind(UnixDomainSocketAddress.of(path)).configureBlocking(false);
        if (File.separatorChar == '/') {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
        }
        // Under a lax umask, another user may have connected before that.
        for (SocketChannel early = opened.accept(); early != null; early = opened.accept()) {
            early.close();
        }
    }

    /** Returns whether it still listens. */
    private synchronized boolean accept() {
        try {
            for (SocketChannel next; server != null && (next = server.accept()) != null; expected--) {
                next.configureBlocking(false);
                leases.add(new Lease(next, handler, System.nanoTime()));
            }
        } catch (IOException e) {
            // No descriptor is free. The command stays in line for the next turn.
        }
        if (expected <= 0 || System.nanoTime() - closeNanos >= 0) {
            stopListening();
        }
        return server != null;
    }

    private void stopListening() {
        try (ServerSocketChannel closing = server) {
            if (closing != null) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            // The next command is told, if the path is still in its way.
        }
        server = null;
        expected = 0;
    }
}
