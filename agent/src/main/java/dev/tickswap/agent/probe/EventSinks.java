package dev.tickswap.agent.probe;

/** Holds the JVM's one sink. */
public final class EventSinks {
    private static volatile EventSink current = new EventSink() {};

    private EventSinks() {}

    public static EventSink current() {
        return current;
    }

    public static void use(EventSink sink) {
        current = sink;
    }
}
