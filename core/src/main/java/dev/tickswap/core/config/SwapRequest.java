package dev.tickswap.core.config;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What {@code swap} and {@code ab --pid} ask of the agent in a running JVM.
 *
 * <p>A request is the argument of one load of the agent, and its answer is an agent property. So the application gets
 * no port, file or thread to serve the command. The JVM runs one load at a time, and runs it to its end even if the
 * command is killed. The property's name comes from the request's text, so commands that run at once each find their
 * own answer.
 *
 * @param options empty to end the lease
 * @param scheduler only the schedulers with this text in their name or creation site; empty for all
 * @param lease null for a swap that stays
 */
public record SwapRequest(
        String options, String scheduler, @Nullable Lease lease) {
    /** The agent property that an agent sets if it understands these requests. */
    public static final String PROTOCOL_PROPERTY = "tickswap.protocol";

    public static final String PROTOCOL = "1";

    /** No option string starts so. */
    private static final String HEADER = "!swap\n";

    private static final int LINES = 8;

    /**
     * A claim on the JVM's schedulers. The agent puts them back when the owner has gone or the time has run out.
     *
     * @param ownerStartMillis tells the owner from a process that has its pid in another container
     * @param holdMillis counts from the end of each swap
     */
    public record Lease(String token, long ownerPid, long ownerStartMillis, long holdMillis) {}

    /**
     * Checks options as far as that can be done without the JVM.
     *
     * @throws OptionException if they are wrong, or none of them is a scheduler's
     */
    public static void check(String options) {
        if (!Options.parse(options).setsSchedulers()) {
            throw new OptionException("there is nothing to swap; give an engine or a policy, such as engine=wheel,"
                    + " engine=jdk or cancel=remove");
        }
    }

    /** The agent property that holds the answer to this argument, be it a request or the options of an attach. */
    public static String answerProperty(String argument) {
        return "tickswap.answer." + Integer.toHexString(argument.hashCode());
    }

    /** Null if the argument is no request. */
    public static @Nullable SwapRequest decode(String argument) {
        if (!argument.startsWith(HEADER)) {
            return null;
        }
        String[] lines = argument.split("\n", LINES);
        Lease lease = lines[2].isEmpty()
                ? null
                : new Lease(lines[2], Long.parseLong(lines[3]), Long.parseLong(lines[4]), Long.parseLong(lines[5]));
        return new SwapRequest(lines[7], lines[6], lease);
    }

    /** The argument to load the agent with. It is different at each call. */
    public String encode() {
        Lease claim = lease == null ? new Lease("", 0, 0, 0) : lease;
        return HEADER
                + String.join(
                        "\n",
                        UUID.randomUUID().toString().substring(0, 8),
                        claim.token(),
                        Long.toString(claim.ownerPid()),
                        Long.toString(claim.ownerStartMillis()),
                        Long.toString(claim.holdMillis()),
                        scheduler.replace('\n', ' '),
                        options);
    }
}
