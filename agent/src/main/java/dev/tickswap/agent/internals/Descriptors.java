package dev.tickswap.agent.internals;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Tells whether the process can open files. JFR ends the JVM if it cannot open a chunk. */
public final class Descriptors {
    /** A new chunk is opened twice, and the old one may be read meanwhile. */
    public static final int NEEDED = 3;

    private static final File NOTHING = new File("/dev/null");

    private Descriptors() {}

    /** Opens and closes a few, since counting those in use takes long in a server with many connections. */
    public static boolean areFree() {
        return !NOTHING.exists() || canOpen(NEEDED);
    }

    private static boolean canOpen(int count) {
        try (InputStream held = new FileInputStream(NOTHING)) {
            return count == 1 || canOpen(count - 1);
        } catch (IOException e) {
            return false;
        }
    }
}
