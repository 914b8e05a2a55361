package dev.tickswap.analyzer.attach;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses a JVM whose heap has no room for a command, and allocates nothing there to find out. Once reached, the agent
 * works out by itself what each request needs.
 *
 * <p>Even reading a JVM's properties can take megabytes: it dates its answer, and to do that 17 opens every jar on the
 * class path in search of locale providers.
 */
final class HeapCheck {
    private static final long MB = 1 << 20;
    /** The least that the agent asks for itself. */
    static final long COMMAND_BYTES = 12 * MB;
    /** A detach came through with 2 MB free and 42 jars on the class path. */
    static final long DETACH_BYTES = 4 * MB;

    private static final long ATTACH_BYTES = 6 * MB;
    /** The JVM cuts a counter's text at about this length. */
    private static final int LONGEST_COUNTER = 1_000;

    private static final Pattern MAX = Pattern.compile("-XX:MaxHeapSize=(\\d+)");
    /** Each collector words its lines differently, and some have a line for each generation. */
    private static final Pattern USED = Pattern.compile("used (\\d+)([BKMG])|(\\d+)([BKMG]) used");

    private HeapCheck() {}

    /**
     * Call before starting the attach listener. Its thread is an object, and G1 has no place for even one when no region
     * is free. Nothing can ask for a collection yet, so garbage counts as used, and this refuses only a JVM that is set
     * to act on an {@code OutOfMemoryError}.
     */
    static void requireRoomToAttach(long pid, LinuxJvm jvm) {
        String flags = jvm.counter("java.rt.vmArgs").orElse("")
                + jvm.counter("java.rt.vmFlags").orElse("");
        if (jvm.counter("sun.gc.policy.name").equals(Optional.of("GarbageFirst"))
                && (flags.contains("OnOutOfMemoryError") || flags.length() >= LONGEST_COUNTER)) {
            // G1's old generation can grow to the whole heap.
            long max = jvm.number("sun.gc.generation.1.maxCapacity").orElse(Long.MAX_VALUE);
            long free = max - jvm.number("sun.gc.generation.1.space.0.used").orElse(0);
            long needed = Math.max(ATTACH_BYTES, max / 200);
            if (free < needed) {
                throw TargetJvm.refused(
                        pid,
                        lack("attaching", needed, free, max)
                                + "; if the rest is garbage, try again after its next collection");
            }
        }
    }

    /** Call before any command that runs Java code in the target. */
    static void requireRoom(long pid, Connection jvm, long bytes) throws IOException {
        String flags = jvm.execute("jcmd", "VM.flags");
        Matcher flag = MAX.matcher(flags);
        long max = flag.find() ? Long.parseLong(flag.group(1)) : Long.MAX_VALUE;
        if (flags.contains("+UseSerialGC") || flags.contains("+UseParallelGC")) {
            // One survivor space is always empty.
            max -= max / 30;
        }
        // A large heap has large regions, whose unused ends count as free.
        long needed = Math.max(bytes, max / 100);
        long free = max - usedBytes(jvm.execute("jcmd", "GC.heap_info"));
        if (free < needed) {
            // Much of what is in use may be garbage. A heap this full is about to be collected anyway.
            jvm.execute("jcmd", "GC.run");
            free = max - usedBytes(jvm.execute("jcmd", "GC.heap_info"));
        }
        if (free < needed) {
            throw TargetJvm.refused(pid, lack("a command", needed, free, max));
        }
    }

    private static String lack(String work, long needed, long free, long max) {
        return work + " needs " + needed / MB + " MB of heap, and only " + free / MB + " MB of its " + max / MB
                + " MB are free";
    }

    static long usedBytes(String heapInfo) {
        long bytes = 0;
        for (Matcher used = USED.matcher(heapInfo.split("Metaspace", 2)[0]); used.find(); ) {
            int number = used.group(1) == null ? 3 : 1;
            bytes += Long.parseLong(used.group(number)) << (10 * "BKMG".indexOf(used.group(number + 1)));
        }
        return bytes;
    }
}
