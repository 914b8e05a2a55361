package dev.tickswap.sample;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** An echo server on the loopback interface. Each read and each write pushes a connection's idle timeout back. */
final class IdleServer implements AutoCloseable {
    private final Run run;
    private final Scheduler scheduler;
    private final long idleNanos;
    private final Selector selector = Selector.open();
    private final ServerSocketChannel listener = ServerSocketChannel.open();
    private final ByteBuffer buffer = ByteBuffer.allocate(64);
    private final AtomicInteger accepted = new AtomicInteger();
    private final AtomicInteger closedByClient = new AtomicInteger();
    private final AtomicInteger closedAsIdle = new AtomicInteger();

    IdleServer(Run run, Scheduler scheduler, long idleNanos) throws IOException {
        this.run = run;
        this.scheduler = scheduler;
        this.idleNanos = idleNanos;
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
        listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        Thread thread = new Thread(this::serve, "idle-server");
        thread.setDaemon(true);
        thread.start();
    }

    SocketAddress address() throws IOException {
        return listener.getLocalAddress();
    }

    int closedAsIdle() {
        return closedAsIdle.get();
    }

    /** Whether at least this many connections came, and all that came have gone. */
    boolean hasSeenOff(int connections) {
        int closed = closedByClient.get() + closedAsIdle.get();
        return closed >= connections && closed == accepted.get();
    }

    @Override
    public void close() throws IOException {
        selector.close();
        listener.close();
    }

    private void serve() {
        try {
            while (selector.isOpen()) {
                selector.select();
                for (SelectionKey key : selector.selectedKeys()) {
                    if (key.attachment() instanceof Connection connection) {
                        connection.echo();
                    } else {
                        accept();
                    }
                }
                selector.selectedKeys().clear();
            }
        } catch (IOException | ClosedSelectorException e) {
            run.check(!selector.isOpen(), "the server failed: " + e);
        }
    }

    private void accept() throws IOException {
        SocketChannel channel = listener.accept();
        if (channel != null) {
            accepted.incrementAndGet();
            Connection connection = new Connection(channel);
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, connection);
            connection.pushBack();
        }
    }

    /** Shared by the server's thread and the scheduler's, under its own monitor. */
    private final class Connection {
        private final SocketChannel channel;
        private @Nullable IdleTimeout timeout;

        Connection(SocketChannel channel) {
            this.channel = channel;
        }

        synchronized void echo() throws IOException {
            if (!channel.isOpen()) {
                return;
            }
            if (channel.read(buffer.clear()) < 0) {
                disarm();
                channel.close();
                closedByClient.incrementAndGet();
                return;
            }
            pushBack();
            // A client waits for each echo, so the socket's buffer always has room.
            channel.write(buffer.flip());
            pushBack();
        }

        synchronized void pushBack() {
            disarm();
            timeout = new IdleTimeout(this);
            scheduler.once(timeout, idleNanos);
        }

        synchronized void expire(IdleTimeout expired) throws IOException {
            // A timeout that had already started when traffic pushed it back is stale.
            if (expired == timeout) {
                channel.close();
                closedAsIdle.incrementAndGet();
                // The socket is released only when the selector next looks at its key.
                selector.wakeup();
            }
        }

        private void disarm() {
            if (timeout != null) {
                timeout.cancel();
                timeout = null;
            }
        }
    }

    private final class IdleTimeout extends Job {
        private final Connection connection;

        IdleTimeout(Connection connection) {
            super(run);
            this.connection = connection;
        }

        @Override
        void fire() {
            try {
                connection.expire(this);
            } catch (IOException e) {
                run.check(false, "an idle connection could not be closed: " + e);
            }
        }
    }
}
