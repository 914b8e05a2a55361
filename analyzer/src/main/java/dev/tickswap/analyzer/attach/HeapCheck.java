package dev.tickswap.analyzer.attach;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Whether a JVM has the heap to load the agent's jar, asked in ways that allocate nothing there. Once loaded, the agent
 * works out by itself what each request needs.
 */
final class HeapCheck {
    private static final long MB = 1 << 20;
    /** The least that the agent asks for itself. */
    private static final long NEEDED_BYTES = 12 * MB;

    private static final Pattern MAX = Pattern.compile("-XX:MaxHeapSize=(\\d+)");
    /** Each collector words its lines differently, and some have a line for each generation. */
    private static final Pattern USED = Pattern.compile("used (\\d+)([BKMG])|(\\d+)([BKMG]) used");

    private HeapCheck() {}

    /** The reason not to load it, if there is one. */
    static Optional<String> objection(Connection jvm) throws IOException {
        String flags = jvm.execute("jcmd", "VM.flags");
        Matcher flag = MAX.matcher(flags);
        long max = flag.find() ? Long.parseLong(flag.group(1)) : Long.MAX_VALUE;
        if (flags.contains("+UseSerialGC") || flags.contains("+UseParallelGC")) {
            // One survivor space is always empty.
            max -= max / 30;
        }
        long free = max - usedBytes(jvm.execute("jcmd", "GC.heap_info"));
        if (free < NEEDED_BYTES) {
            // Much of what is in use may be garbage. A heap this full is about to be collected anyway.
            jvm.execute("jcmd", "GC.run");
            free = max - usedBytes(jvm.execute("jcmd", "GC.heap_info"));
        }
        return free >= NEEDED_BYTES
                ? Optional.empty()
                : Optional.of("loading the agent needs more than " + NEEDED_BYTES / MB + " MB of heap, and only "
                        + free / MB + " MB of its " + max / MB + " MB are free");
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
