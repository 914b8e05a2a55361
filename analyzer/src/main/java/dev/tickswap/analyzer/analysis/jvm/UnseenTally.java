package dev.tickswap.analyzer.analysis.jvm;

import dev.tickswap.core.event.Event;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Collects the {@link Unseen} facilities of one JVM. The agent lists them. One that wrote format 1 did not look, so
 * there the only evidence is a library's class among the names in the recording.
 */
final class UnseenTally {
    private static final int MAX_FACILITIES = 64;

    /** Code that is of no use without the library's own timers. Netty may be relocated. */
    private static final Map<String, Pattern> LIBRARIES = Map.of(
            "Netty's timers", Pattern.compile("(^|\\.)io\\.(grpc\\.netty|netty\\.(channel|handler|bootstrap))\\."),
            "Kafka's SystemTimer", Pattern.compile("^(kafka\\.server|kafka\\.log|org\\.apache\\.kafka\\.server)\\."),
            "Quartz", Pattern.compile("^org\\.quartz\\."),
            "Akka's scheduler", Pattern.compile("^akka\\."),
            "Pekko's scheduler", Pattern.compile("^org\\.apache\\.pekko\\."));

    private final SortedMap<String, Unseen> found = new TreeMap<>();

    void record(Event.Unseen event) {
        if (found.size() < MAX_FACILITIES) {
            found.putIfAbsent(event.name(), new Unseen(event.name(), event.evidence()));
        }
    }

    /** Takes the name of a class or a call site from a recording in format 1. */
    void inferFrom(String code) {
        LIBRARIES.forEach((name, pattern) -> {
            if (pattern.matcher(code).find()) {
                found.putIfAbsent(
                        name, new Unseen(name, code + " is in use, and this agent recorded only executors and Timers"));
            }
        });
    }

    List<Unseen> unseen() {
        return List.copyOf(found.values());
    }
}
