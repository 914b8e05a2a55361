package dev.tickswap.core.protocol;

/**
 * How a command finds the agent.
 *
 * <p>The command reads the JVM's agent properties through the attach API. That read makes the agent listen on a Unix
 * socket for a moment, and one of the properties gives the socket's path. The command connects, and sends each {@link
 * Request} in {@link Wire}'s encoding. What it starts there is leased to the connection, so it ends when the command
 * does, however that ends and in whatever container it ran.
 *
 * <p>Loading the agent's jar once for each request would need no socket. But from JDK 21 each load prints a warning on
 * the application's stderr, a flag forbids loads, each leaks a little, and each needs a free file descriptor.
 */
public final class Protocol {
    /** Raise it when a request or a reply changes after a release. Both sides must have the same. */
    public static final String NUMBER = "2";

    /** The agent property with the agent's {@link #NUMBER}. Like the next, it keeps its name in every release. */
    public static final String NUMBER_PROPERTY = "tickswap.protocol";

    public static final String VERSION_PROPERTY = "tickswap.agent";

    /** The socket's path, as the agent's JVM sees it. */
    public static final String SOCKET_PROPERTY = "tickswap.socket";

    /** Why there is no socket. */
    public static final String FAILURE_PROPERTY = "tickswap.failure";

    /** Loads the agent only so that it takes requests. The jar's path follows it. No option string starts so. */
    public static final String LISTEN = "!listen";

    /** A command that has been silent for this long, as when it is suspended, loses its lease. */
    public static final long LEASE_MILLIS = 60_000;

    private Protocol() {}
}
