package dev.tickswap.analyzer.recording;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Sacrifice;
import dev.tickswap.core.event.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Watches the events of a recording go by for signs that some are missing. */
final class Completeness {
    /** A recording and its first chunk start together, but for rounding and the odd stall. */
    private static final long START_SLACK_MILLIS = 100;

    /** Java 11 dates a recording before it has set itself up. Its recordings are all without the agent. */
    private static final long JAVA_11_START_SLACK_MILLIS = 2_000;

    private final String source;
    private final String path;
    private final long startMillis;
    private Event.@Nullable ActiveRecording owner;
    private final Set<Sacrifice> sacrifices = EnumSet.noneOf(Sacrifice.class);
    private boolean sawAgent;
    private int formatVersion;
    private long lostBytes;
    private int damagedChunks;

    Completeness(String source, String path, long startNanos) {
        this.path = path;
        this.source = source;
        this.startMillis = TimeUnit.NANOSECONDS.toMillis(startNanos);
    }

    void see(Event event) {
        if (event instanceof Event.OfScheduler) {
            sawAgent = true;
        } else if (event instanceof Event.Agent agent) {
            sawAgent = true;
            formatVersion = agent.formatVersion();
        } else if (event instanceof Event.Shortage shortage) {
            sacrifices.add(shortage.sacrifice());
        } else if (event instanceof Event.DataLoss loss) {
            lostBytes += loss.bytes();
        } else if (event instanceof Event.ActiveRecording active
                && active.startedEpochMillis() <= startMillis + START_SLACK_MILLIS) {
            owner = owner == null
                    ? active
                    : BinaryOperator.maxBy(likelierOwner()).apply(owner, active);
        }
    }

    /** Several recordings may have been running. The file is that of the one that names it, or else of the newest. */
    private Comparator<Event.ActiveRecording> likelierOwner() {
        return Comparator.comparing((Event.ActiveRecording active) -> active.destination() != null
                        && fileName(active.destination()).equals(fileName(path)))
                .thenComparingLong(Event.ActiveRecording::startedEpochMillis);
    }

    /** The path may be another operating system's. */
    private static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    void damaged() {
        damagedChunks++;
    }

    boolean sawAgent() {
        return sawAgent;
    }

    void checkUsable(int chunks, boolean needsAgent) {
        if (!sawAgent && (needsAgent || damagedChunks == chunks)) {
            throw new UnusableInputException(
                    source
                            + (damagedChunks > 0
                                    ? " is damaged: its events cannot be parsed"
                                    : " was recorded without the tickswap agent; start the JVM with -javaagent:tickswap-agent.jar=record=FILE"));
        }
    }

    List<String> warnings(int chunks) {
        List<String> warnings = new ArrayList<>();
        if (damagedChunks > 0) {
            warnings.add(source + " is damaged: events are missing from " + damagedChunks + " of its "
                    + Units.count(chunks, "chunk"));
        }
        if (lostBytes > 0) {
            warnings.add(source + " is incomplete: JFR reports data loss of " + Units.count(lostBytes, "byte")
                    + (sawAgent ? "; record with sample=N, or" : ";") + " raise -XX:FlightRecorderOptions:memorysize");
        }
        sacrifices.forEach(sacrifice -> warnings.add(sacrifice.sentence(source)));
        long ownerStartMillis = owner == null ? 0 : owner.startedEpochMillis();
        if (ownerStartMillis > 0
                && ownerStartMillis < startMillis - (sawAgent ? START_SLACK_MILLIS : JAVA_11_START_SLACK_MILLIS)) {
            long lostNanos = TimeUnit.MILLISECONDS.toNanos(startMillis - ownerStartMillis);
            warnings.add(source + " lacks the first " + Units.duration(lostNanos)
                    + " of its recording, as when maxsize or maxage drops the oldest chunks");
        }
        if (formatVersion > Schema.FORMAT_VERSION) {
            warnings.add(source + " has format version " + formatVersion + " and this analyzer knows version "
                    + Schema.FORMAT_VERSION + "; what the newer agent added is left out");
        }
        return warnings;
    }
}
