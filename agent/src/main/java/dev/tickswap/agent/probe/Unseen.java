package dev.tickswap.agent.probe;

import dev.tickswap.core.config.SchedulerKind;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The timer facilities that the JVM uses and that recordings lack. The list is kept whether or not anything records,
 * and only grows. Any thread may add to it, also from inside a class file transformer.
 */
public final class Unseen {
    private static final int MAX_FACILITIES = 64;
    private static final int MAX_EVIDENCE_LENGTH = 400;

    private static final Map<String, String> EVIDENCE = new ConcurrentHashMap<>();
    private static final Map<SchedulerKind, String> MISSING_SOURCES = new ConcurrentHashMap<>();

    private Unseen() {}

    /**
     * Lists a facility that is known to be in use. The first evidence for a name stays.
     *
     * @param name as a reader would call it, such as {@code Kotlin's coroutine delays}
     * @param evidence a clause that shows the use, such as {@code the thread "x" runs them}
     */
    public static void note(String name, String evidence) {
        if (EVIDENCE.size() < MAX_FACILITIES) {
            EVIDENCE.putIfAbsent(name, evidence.substring(0, Math.min(evidence.length(), MAX_EVIDENCE_LENGTH)));
        }
    }

    /** Notes that the {@code sources} option leaves a source out. It is listed once its facility is found in use. */
    public static void sourceOff(SchedulerKind kind) {
        MISSING_SOURCES.putIfAbsent(kind, "the sources option leaves out " + kind);
    }

    /** Notes that a source could not be installed. It is listed once its facility is found in use. */
    public static void sourceFailed(SchedulerKind kind, String cause) {
        MISSING_SOURCES.putIfAbsent(kind, "the source " + kind + " failed (" + cause + ")");
    }

    /** Why a source records nothing, or null if it records. */
    public static @Nullable String whyMissing(SchedulerKind kind) {
        return MISSING_SOURCES.get(kind);
    }

    public static boolean isListed(String name) {
        return EVIDENCE.containsKey(name);
    }

    /** The evidence for each facility, in the order of their names. */
    public static Map<String, String> all() {
        return new TreeMap<>(EVIDENCE);
    }
}
