package dev.tickswap.core.protocol;

/**
 * What a command asks of the agent. The answer is an {@code R}, or a {@link Reply.Refused}.
 *
 * <p>To add a verb, add a record here, one for its reply in this package, and a case to the agent's {@code Requests}.
 */
public sealed interface Request<R extends Reply> {
    /** What a lease can hold. */
    enum Held {
        RECORDING,
        SCHEDULERS,
        SERIES
    }

    /** Installs the agent with these options, unless it is installed. */
    record Attach(String options) implements Request<Reply.Notes> {}

    /**
     * Moves schedulers. The agent finishes the move even if the command is killed.
     *
     * @param scheduler only the schedulers with this text in their name or creation site; empty for all
     * @param leased whether they go back when the lease ends. Until then, nobody else can swap
     */
    record Swap(String options, String scheduler, boolean leased) implements Request<SwapReply> {}

    /**
     * Starts a recording under the lease.
     *
     * @param followed whether the command reads JFR's repository as it grows. Otherwise the recording is sent as {@link
     *     Reply.Data} when it ends, be that on request or because the JVM exits
     * @param sample a value of the option {@code sample}; empty to follow that option
     */
    record StartRecording(boolean followed, String sample) implements Request<Reply.Started> {}

    /** Announces recordings that follow one another, so that they share one budget while the lease lasts. */
    record Expect(int recordings, long eachMillis) implements Request<Reply.Notes> {}

    /** Ends the lease's recording, as soon as that is safe, and has it sent. */
    record StopRecording() implements Request<Reply.Notes> {}

    /** Discards the lease's recording, or puts its schedulers back. */
    record Release(Held what) implements Request<Reply.Notes> {}

    /** Lists what is scheduled. It installs the agent if need be, and starts no recording. */
    record Tasks() implements Request<TaskList> {}

    /** Takes the agent out of the JVM, and ends every lease. The agent finishes even if the command is killed. */
    record Detach() implements Request<Reply.Notes> {}

    /** Keeps the lease, as any request does. It alone has no answer. */
    record Renew() implements Request<Reply.Notes> {}
}
