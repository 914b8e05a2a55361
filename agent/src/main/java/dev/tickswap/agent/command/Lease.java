package dev.tickswap.agent.command;

import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.protocol.Protocol;
import dev.tickswap.core.protocol.Reply;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.util.EnumMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One command's connection, and what the command holds in this JVM. All of that is undone when the connection closes or
 * stays silent. The housekeeping thread serves it without ever blocking; any thread may {@link #send}.
 */
public final class Lease {
    private static final int MAX_REQUEST_BYTES = 32 * 1024;
    private static final int DATA_BYTES = 64 * 1024;
    /** So that a large recording leaves time for other chores. */
    private static final int FRAMES_PER_TURN = 64;

    private final ByteChannel channel;
    private final Doorbell.Handler handler;
    private final Map<Request.Held, Runnable> held = new EnumMap<>(Request.Held.class);
    /** Frames, and streams that are to be sent as {@link Reply.Data}. */
    private final Queue<Object> outgoing = new ConcurrentLinkedQueue<>();

    private final ByteBuffer incoming = ByteBuffer.allocate(MAX_REQUEST_BYTES);
    private ByteBuffer frame = ByteBuffer.allocate(0);
    private long heardNanos;
    private boolean owesAnswer;
    private boolean over;
    private volatile boolean endsWhenSent;
    private volatile boolean writing;

    Lease(ByteChannel channel, Doorbell.Handler handler, long nowNanos) {
        this.channel = channel;
        this.handler = handler;
        this.heardNanos = nowNanos;
    }

    /** {@code undo} runs when the lease ends, and again if it throws. */
    public void hold(Request.Held what, Runnable undo) {
        held.put(what, undo);
    }

    /** The {@code undo} that it holds. */
    public @Nullable Runnable held(Request.Held what) {
        return held.get(what);
    }

    public void release(Request.Held what) {
        Runnable undo = held.get(what);
        if (undo != null) {
            undo.run();
            held.remove(what);
        }
    }

    public void send(Reply reply) {
        outgoing.add(Wire.encode(reply));
    }

    /** Sends the stream as {@link Reply.Data}, and closes it. */
    public void send(InputStream data) {
        outgoing.add(data);
    }

    public boolean isSending() {
        return !outgoing.isEmpty() || writing;
    }

    void endWhenSent() {
        endsWhenSent = true;
    }

    /** Answers what has come and sends what fits. Returns false once the lease has ended. */
    boolean serve(long nowNanos) {
        try {
            over = over || !exchange(nowNanos);
        } catch (IOException e) {
            over = true;
        }
        if (over) {
            end();
        }
        return !over;
    }

    private boolean exchange(long nowNanos) throws IOException {
        if (owesAnswer) {
            send(new Reply.Refused("its heap was too full for the agent to answer"));
            owesAnswer = false;
        }
        int read = channel.read(incoming);
        heardNanos = read > 0 ? nowNanos : heardNanos;
        while (!endsWhenSent
                && incoming.position() >= Integer.BYTES
                && incoming.position() - Integer.BYTES >= incoming.getInt(0)) {
            answer(takeRequest());
        }
        write();
        return read >= 0
                && incoming.hasRemaining()
                && nowNanos - heardNanos < TimeUnit.MILLISECONDS.toNanos(Protocol.LEASE_MILLIS)
                && (!endsWhenSent || isSending());
    }

    private Request<?> takeRequest() throws IOException {
        int length = incoming.getInt(0);
        if (length < 0 || !(Wire.decode(incoming.slice(Integer.BYTES, length)) instanceof Request<?> request)) {
            throw new IOException("not a request");
        }
        incoming.flip().position(Integer.BYTES + length).compact();
        return request;
    }

    private void answer(Request<?> request) {
        if (request instanceof Request.Renew) {
            return;
        }
        owesAnswer = true;
        try {
            send(handler.answer(request, this));
        } catch (OptionException e) {
            send(new Reply.Refused(String.valueOf(e.getMessage())));
        } catch (RuntimeException | Error e) {
            send(new Reply.Refused("the agent failed with " + e));
        }
        owesAnswer = false;
    }

    private void write() throws IOException {
        for (int turn = 0; turn < FRAMES_PER_TURN && isSending(); turn++) {
            writing = true;
            if (!frame.hasRemaining()) {
                takeFrame();
            }
            channel.write(frame);
            writing = frame.hasRemaining();
            if (writing) {
                return;
            }
        }
    }

    private void takeFrame() throws IOException {
        Object next = outgoing.peek();
        if (next instanceof InputStream data) {
            byte[] bytes = data.readNBytes(DATA_BYTES);
            if (bytes.length > 0) {
                // If the heap is too full to frame these bytes, the command must not take the rest for the whole.
                over = true;
                frame = Wire.encode(new Reply.Data(bytes));
                over = false;
                return;
            }
            data.close();
        } else if (next instanceof ByteBuffer ready) {
            frame = ready;
        }
        outgoing.poll();
    }

    private void end() {
        for (Request.Held what : Request.Held.values()) {
            release(what);
        }
        writing = false;
        try (channel) {
            for (Object unsent = outgoing.poll(); unsent != null; unsent = outgoing.poll()) {
                if (unsent instanceof InputStream data) {
                    data.close();
                }
            }
        } catch (IOException e) {
            // The command has gone, and there is nobody to tell.
        }
    }
}
