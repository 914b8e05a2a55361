package dev.tickswap.analyzer.agentless;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text of a {@code jdk.ThreadDump} event, which is what {@code jcmd PID Thread.print} prints. */
final class ThreadDump {
    private static final Pattern THREAD_GAP = Pattern.compile("\\R(?=\")");
    private static final Pattern HEADER = Pattern.compile("\"(.*)\" #(\\d{1,18}) ");
    /** The JVM prints this in the C library's locale. */
    private static final Pattern CPU = Pattern.compile(" cpu=(\\d{1,12})[.,](\\d\\d)ms");

    private static final Pattern STATE = Pattern.compile("java\\.lang\\.Thread\\.State: (\\w+)");
    private static final Pattern FRAME = Pattern.compile("\tat ([^(\\n]+)\\([^:\\n]*(:\\d+)?");
    private static final Pattern PARKED_ON = Pattern.compile("- parking to wait for +<0x(\\p{XDigit}{1,16})>");

    private ThreadDump() {}

    static void read(long timeNanos, String text, Consumer<? super ThreadEvent.Dumped> sink) {
        THREAD_GAP.splitAsStream(text).forEach(entry -> {
            Matcher header = HEADER.matcher(entry);
            List<String> frames = FRAME.matcher(entry)
                    .results()
                    .map(frame -> frame.group(1) + (frame.group(2) == null ? "" : frame.group(2)))
                    .toList();
            if (header.lookingAt() && !frames.isEmpty()) {
                sink.accept(new ThreadEvent.Dumped(
                        timeNanos,
                        new ThreadEvent.Name(Long.parseLong(header.group(2)), header.group(1)),
                        Stack.of(frames, false),
                        find(STATE, entry).map(state -> state.group(1)).orElse(""),
                        find(CPU, entry)
                                .map(cpu -> Long.parseLong(cpu.group(1) + cpu.group(2)) * 10_000)
                                .orElse(ThreadEvent.NONE),
                        find(PARKED_ON, entry)
                                .map(address -> Long.parseUnsignedLong(address.group(1), 16))
                                .orElse(0L)));
            }
        });
    }

    private static Optional<MatchResult> find(Pattern pattern, String entry) {
        return pattern.matcher(entry).results().findFirst();
    }
}
