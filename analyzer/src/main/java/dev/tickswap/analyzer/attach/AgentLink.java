package dev.tickswap.analyzer.attach;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.core.protocol.Protocol;
import dev.tickswap.core.protocol.Reply;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.Wire;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The connection with the agent in one JVM, and so the lease on all that is started through it.
 *
 * <p>Threads of its own read and write, because an interrupt closes a channel, and Ctrl-C interrupts the command's
 * thread just when it is to fetch its recording.
 */
final class AgentLink implements AutoCloseable {
    private static final long RENEW_MILLIS = Protocol.LEASE_MILLIS / 12;
    private static final int MAX_REQUEST_BYTES = 30_000;

    private final SocketChannel channel;
    private final Consumer<String> notices;
    private final Queue<CompletableFuture<Reply>> waiting = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Reply> lost = new CompletableFuture<>();
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(2, work -> {
        Thread thread = new Thread(work, "tickswap-link");
        thread.setDaemon(true);
        return thread;
    });
    private volatile Consumer<Reply> recording = part -> {};

    AgentLink(Path socket, Consumer<String> notices) throws IOException {
        this.channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
        this.notices = notices;
        threads.execute(this::read);
        ByteBuffer renewal = Wire.encode(new Request.Renew());
        Object unused = threads.scheduleWithFixedDelay(
                () -> write(renewal.rewind()), RENEW_MILLIS, RENEW_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Requests are answered in the order of the calls. */
    synchronized Reply call(Request<?> request, Duration patience) throws IOException {
        ByteBuffer frame = Wire.encode(request);
        if (frame.remaining() > MAX_REQUEST_BYTES) {
            throw new UnusableInputException("the options are over the limit of " + MAX_REQUEST_BYTES
                    + " bytes; put them in a file and pass config=FILE");
        }
        CompletableFuture<Reply> answer = new CompletableFuture<>();
        waiting.add(answer);
        threads.execute(() -> write(frame));
        return await(answer, patience);
    }

    /** {@code receiver} gets {@link Reply.Data} and {@link Reply.EndOfData}, on another thread. */
    void onRecording(Consumer<Reply> receiver) {
        recording = receiver;
    }

    /** Waits, through any interrupt, for something that the agent is to send. */
    Reply await(CompletableFuture<Reply> result, Duration patience) throws IOException {
        try {
            return result.applyToEither(lost, reply -> reply)
                    .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException e) {
            // A new exception each time, as one from a later close is added to the first as suppressed.
            throw e.getCause() instanceof IOException cause
                    ? new IOException(cause.getMessage(), cause)
                    : new IOException("its agent has not answered for " + patience.toSeconds() + " s", e);
        }
    }

    void requireOpen() throws IOException {
        if (isLost()) {
            await(lost, Duration.ZERO);
        }
    }

    boolean isLost() {
        return lost.isDone();
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        channel.close();
    }

    private void write(ByteBuffer frame) {
        try {
            channel.write(frame);
        } catch (IOException e) {
            // The reader finds the same, after it has read all that the agent sent.
        }
    }

    private void read() {
        try {
            while (true) {
                Reply reply = (Reply) Wire.decode(read(read(Integer.BYTES).getInt()));
                if (reply instanceof Reply.Notice notice) {
                    notices.accept(notice.text());
                } else if (reply instanceof Reply.Data || reply instanceof Reply.EndOfData) {
                    recording.accept(reply);
                } else {
                    waiting.remove().complete(reply);
                }
            }
        } catch (IOException | RuntimeException e) {
            lost.completeExceptionally(new IOException(
                    "its agent has closed the connection, as it does when the JVM ends or when this command is"
                            + " suspended for a minute",
                    e));
        }
    }

    private ByteBuffer read(int bytes) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(bytes);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer) < 0) {
                throw new EOFException();
            }
        }
        return buffer.flip();
    }
}
