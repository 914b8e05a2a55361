package dev.tickswap.agent.command;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.protocol.Reply;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.SwapReply;
import dev.tickswap.core.protocol.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LeaseTest {
    private static final SwapReply REPLY = new SwapReply(
            List.of(new SwapReply.Row(1, "pööl\n", "timer", "", SwapReply.Outcome.MOVED, "a", "b", -2, 3, 4, "")),
            5,
            List.of("A note."));

    private final Command command = new Command();
    private int undone;
    private final Lease lease = new Lease(command, this::answer, 0);

    /** Passes a few bytes at a time, as a socket may. */
    private static final class Command implements ByteChannel {
        final ByteArrayOutputStream received = new ByteArrayOutputStream();
        ByteBuffer unread = ByteBuffer.allocate(0);
        boolean gone;

        @Override
        public int read(ByteBuffer into) {
            int count = Math.min(7, unread.remaining());
            into.put(unread.slice(unread.position(), count));
            unread.position(unread.position() + count);
            return count == 0 && gone ? -1 : count;
        }

        @Override
        public int write(ByteBuffer from) {
            byte[] some = new byte[Math.min(5_000, from.remaining())];
            from.get(some);
            received.writeBytes(some);
            return some.length;
        }

        @Override
        public boolean isOpen() {
            return !gone;
        }

        @Override
        public void close() {
            gone = true;
        }
    }

    @Test
    void eachRequestGetsItsAnswerOrItsRefusal() throws IOException {
        ask(new Request.Swap("engine=heap", "", true), 0);
        ask(new Request.Attach("wrong"), 0);
        assertThat(replies()).containsExactly(REPLY, new Reply.Refused("no"));
    }

    @Test
    void whatItHoldsIsUndoneWhenTheCommandGoes() {
        ask(new Request.Swap("engine=heap", "", true), 0);
        assertThat(undone).isZero();
        command.gone = true;
        assertThat(lease.serve(0)).isFalse();
        assertThat(undone).isOne();
    }

    @Test
    void soItIsAfterAMinuteWithoutARenewal() {
        ask(new Request.Swap("engine=heap", "", true), 0);
        ask(new Request.Renew(), SECONDS.toNanos(500));
        assertThat(lease.serve(SECONDS.toNanos(559))).isTrue();
        assertThat(lease.serve(SECONDS.toNanos(560))).isFalse();
        assertThat(undone).isOne();
        assertThat(command.gone).isTrue();
    }

    @Test
    void anUndoThatMeetsAFullHeapIsTriedAgain() {
        lease.hold(Request.Held.RECORDING, () -> {
            if (++undone == 1) {
                throw new OutOfMemoryError();
            }
        });
        command.gone = true;
        assertThatThrownBy(() -> lease.serve(0)).isInstanceOf(OutOfMemoryError.class);
        assertThat(lease.serve(0)).isFalse();
        assertThat(undone).isEqualTo(2);
    }

    @Test
    void aStreamArrivesWholeAndBeforeWhatFollowsIt() throws IOException {
        byte[] data = new byte[200_000];
        new Random(1).nextBytes(data);
        lease.send(new ByteArrayInputStream(data));
        lease.send(new Reply.EndOfData());
        while (lease.isSending()) {
            lease.serve(0);
        }
        List<Object> replies = replies();
        assertThat(replies.remove(replies.size() - 1)).isEqualTo(new Reply.EndOfData());
        var joined = new ByteArrayOutputStream();
        replies.forEach(part -> joined.writeBytes(((Reply.Data) part).bytes()));
        assertThat(joined.toByteArray()).isEqualTo(data);
    }

    @Test
    void bytesThatAreNoRequestEndIt() {
        command.unread = ByteBuffer.wrap(new byte[] {0, 0, 0, 2, 9, 9});
        assertThat(lease.serve(0)).isFalse();
    }

    private Reply answer(Request<?> request, Lease asking) {
        if (request instanceof Request.Attach) {
            throw new OptionException("no");
        }
        asking.hold(Request.Held.SCHEDULERS, () -> undone++);
        return REPLY;
    }

    private void ask(Request<?> request, long nowNanos) {
        command.unread = Wire.encode(request);
        while (command.unread.hasRemaining()) {
            assertThat(lease.serve(nowNanos)).isTrue();
        }
    }

    private List<Object> replies() throws IOException {
        List<Object> replies = new ArrayList<>();
        for (ByteBuffer bytes = ByteBuffer.wrap(command.received.toByteArray()); bytes.hasRemaining(); ) {
            int length = bytes.getInt();
            replies.add(Wire.decode(bytes.slice(bytes.position(), length)));
            bytes.position(bytes.position() + length);
        }
        return replies;
    }
}
