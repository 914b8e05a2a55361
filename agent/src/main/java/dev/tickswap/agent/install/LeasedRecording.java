package dev.tickswap.agent.install;

import dev.tickswap.agent.command.Lease;
import dev.tickswap.agent.recording.Destination;
import dev.tickswap.agent.recording.OpenRecording;
import dev.tickswap.agent.recording.Recordings;
import dev.tickswap.core.protocol.Reply;
import dev.tickswap.core.protocol.Request;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;

/** A command's recording. It goes over the command's connection, so the JVM's disk holds no copy. */
final class LeasedRecording implements Destination, Runnable {
    /** A command that follows the repository needs no past. This age also ends a chunk every half minute. */
    private static final long FOLLOWED_AGE_NANOS = TimeUnit.MINUTES.toNanos(2);

    private static int started;

    private final Recordings recordings;
    private final Lease lease;
    private final boolean followed;
    private final OpenRecording recording;

    private LeasedRecording(Recordings recordings, Lease lease, Request.StartRecording request) {
        this.recordings = recordings;
        this.lease = lease;
        this.followed = request.followed();
        recording = recordings.start(nextName(), request.sample(), 0, followed ? FOLLOWED_AGE_NANOS : 0, this);
    }

    /** It takes the place of any that the lease has. */
    static void start(Recordings recordings, Lease lease, Request.StartRecording request) {
        lease.release(Request.Held.RECORDING);
        lease.hold(Request.Held.RECORDING, new LeasedRecording(recordings, lease, request));
    }

    private static String nextName() {
        return "tickswap-watch-" + ++started;
    }

    void stopAndSend() {
        recordings.end(recording, true);
    }

    /** The lease has let go of it. */
    @Override
    public void run() {
        recordings.end(recording, false);
    }

    @Override
    public void append(InputStream chunks) {
        if (!followed) {
            lease.send(chunks);
            return;
        }
        try {
            chunks.close();
        } catch (IOException e) {
            // Nothing was to be read from it.
        }
    }

    @Override
    public void finish(boolean shared) {
        lease.send(new Reply.EndOfData());
    }

    @Override
    public void tell(String sentence) {
        lease.send(new Reply.Notice(sentence));
    }

    @Override
    public boolean isBusy() {
        return !followed && lease.isSending();
    }
}
