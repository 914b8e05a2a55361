package dev.tickswap.agent.tracking;

/** Holds the JVM's one journal. */
public final class Journals {
    private static volatile Journal current = new Journal() {};

    private Journals() {}

    public static Journal current() {
        return current;
    }

    public static void use(Journal journal) {
        current = journal;
    }
}
