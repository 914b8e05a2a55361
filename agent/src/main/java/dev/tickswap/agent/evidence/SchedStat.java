package dev.tickswap.agent.evidence;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Reads how long a thread has been ready to run and has had no CPU. No descriptor stays open. */
final class SchedStat {
    static final long UNKNOWN = -1;

    private SchedStat() {}

    /** Takes the thread's folder under {@code /proc}. Unknown without the file, or without a descriptor to spare. */
    static long waitNanos(String thread) {
        try (InputStream in = new FileInputStream("/proc/" + thread + "/schedstat")) {
            String[] fields = new String(in.readNBytes(128), StandardCharsets.US_ASCII)
                    .strip()
                    .split(" ", -1);
            // A kernel that keeps no count says that the thread has never run.
            return fields[2].equals("0") ? UNKNOWN : Long.parseLong(fields[1]);
        } catch (IOException | RuntimeException e) {
            return UNKNOWN;
        }
    }
}
