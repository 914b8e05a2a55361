package dev.tickswap.agent.probe;

/** Holds the JVM's one sink. */
public final class EventSinks {
    private static volatile EventSink current = new EventSink() {};

    /** False in a JVM that has never started JFR. Plain, so that the compiler can merge the hooks' reads of it. */
    private static boolean connected;

    private EventSinks() {}

    /** Whether anything records. */
    public static boolean isOn() {
        return connected && current.isOn();
    }

    public static EventSink current() {
        return current;
    }

    public static void use(EventSink sink) {
        current = sink;
        connected = true;
    }
}
