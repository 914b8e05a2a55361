package dev.tickswap.agent.jfr;

import dev.tickswap.core.config.JdkEvents;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Sacrifice;
import dev.tickswap.core.event.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * A recording of ours as JFR sees it.
 *
 * <p>It takes no lock, since JFR calls its listeners with or without its own. Starting, stopping and cutting open a new
 * chunk, which ends the JVM if no descriptor is free.
 */
public final class OwnRecording implements FlightRecorderListener {
    /** The sample of the recording that {@code record} asks for: as the option {@code sample} says, or else everything. */
    public static final String AS_RECORD = "record";

    /** The JDK's events that hold environment variables, properties or command lines. */
    private static final Set<String> PRIVATE_EVENTS = Set.of(
            "jdk.InitialEnvironmentVariable",
            "jdk.InitialSystemProperty",
            "jdk.InitialSecurityProperty",
            "jdk.SecurityPropertyModification",
            "jdk.JVMInformation",
            "jdk.JavaAgent",
            "jdk.NativeAgent",
            "jdk.SystemProcess",
            "jdk.ProcessStart");

    private final Recording recording = new Recording();

    /** A value of the option {@code sample}, {@link #AS_RECORD}, or empty to follow that option. */
    private final String sample;

    private final Runnable whenStoppedByOthers;
    private volatile boolean running;
    private volatile boolean muted;
    private volatile Instant takenUntil = Instant.EPOCH;
    private volatile boolean shared;

    /** {@code whenStoppedByOthers} runs in a {@code jcmd JFR.stop} or the like, while the data can still be taken. */
    public OwnRecording(String name, String sample, @Nullable Duration maxAge, Runnable whenStoppedByOthers) {
        this.sample = sample;
        this.whenStoppedByOthers = whenStoppedByOthers;
        recording.setName(name);
        recording.setMaxAge(maxAge);
    }

    /** The ids of the event types that we never save. */
    public static List<Long> privateTypes() {
        return FlightRecorder.getFlightRecorder().getEventTypes().stream()
                .filter(type -> PRIVATE_EVENTS.contains(type.getName()))
                .map(EventType::getId)
                .toList();
    }

    /** Ends the present chunk of every recording. */
    public static void cutChunk() {
        FlightRecorder.getFlightRecorder().takeSnapshot().close();
    }

    /** Puts it on record in the present chunk. */
    public static void note(Sacrifice sacrifice) {
        EventWriter.write(new Event.Shortage(Event.UNTIMED, sacrifice));
    }

    /** How much the application's running recordings may keep on disk, our events included; 0 if it has none. */
    public static long othersMaxBytes() {
        if (!FlightRecorder.isInitialized()) {
            return 0;
        }
        long most = 0;
        for (Recording other : FlightRecorder.getFlightRecorder().getRecordings()) {
            if (other != null && !isOurs(other) && other.isToDisk() && other.getState() == RecordingState.RUNNING) {
                most = Math.max(most, other.getMaxSize() == 0 ? Long.MAX_VALUE : other.getMaxSize());
            }
        }
        return most;
    }

    private static boolean isOurs(Recording recording) {
        return recording.getName().equals("tickswap") || recording.getName().startsWith("tickswap-");
    }

    public void start() {
        FlightRecorder.addListener(this);
        for (Recording other : FlightRecorder.getFlightRecorder().getRecordings()) {
            shared |= other != null && !isOurs(other);
        }
        recording.setSettings(settings(true));
        recording.setToDisk(true);
        JfrInternals.flushOnlyOnDemand(recording);
        recording.start();
        running = true;
    }

    /** Whether a recording that is not ours may have put events into its chunks. */
    public boolean isShared() {
        return shared;
    }

    /** Switches all its events off or on again, which writes nothing and needs no new chunk. */
    public void setMuted(boolean wanted) {
        if (running && muted != wanted) {
            recording.setSettings(settings(!wanted));
            muted = wanted;
        }
    }

    /** It ends with the totals, also if it was muted. */
    public void stop() {
        setMuted(false);
        running = false;
        if (recording.getState() == RecordingState.RUNNING) {
            // JFR would drop chunks once more, and on a full disk all but the last.
            recording.setMaxSize(0);
            recording.stop();
        }
    }

    /** The size of its finished chunks. */
    public long bytes() {
        return recording.getSize();
    }

    /** Drops its oldest chunks until the finished ones fit. The newest always stays. */
    public void trimTo(long maxBytes) {
        recording.setMaxSize(Math.max(1, maxBytes));
        // Wider, so that the caller sees each drop. It holds if the caller should come no more.
        recording.setMaxSize(Math.max(1, 2 * maxBytes));
    }

    /** The chunks that no earlier call has returned. They stay on disk until the stream is closed. */
    public InputStream take() throws IOException {
        if (recording.getState() == RecordingState.RUNNING) {
            try (Recording soFar = recording.copy(true)) {
                return take(soFar);
            }
        }
        return recording.getState() == RecordingState.STOPPED ? take(recording) : InputStream.nullInputStream();
    }

    private InputStream take(Recording stopped) throws IOException {
        InputStream chunks = ChunkStream.of(stopped, takenUntil);
        takenUntil = stopped.getStopTime();
        return chunks;
    }

    public void close() {
        running = false;
        recording.close();
        FlightRecorder.removeListener(this);
    }

    @Override
    public void recordingStateChanged(Recording changed) {
        if (changed.getState() == RecordingState.RUNNING) {
            shared |= !isOurs(changed);
        } else if (running && changed.equals(recording)) {
            running = false;
            whenStoppedByOthers.run();
        }
    }

    /** JFR combines only the settings that are spelled out, so another recording would decide any that we left out. */
    private Map<String, String> settings(boolean enabled) {
        Map<String, String> settings = JdkEvents.settings();
        settings.put(Audience.SAMPLE, sample);
        for (Class<? extends Event> type : Schema.types()) {
            settings.put(Schema.nameOf(type) + "#enabled", "true");
            if (!Schema.periodOf(type).isEmpty()) {
                settings.put(Schema.nameOf(type) + "#period", Schema.periodOf(type));
            }
        }
        for (String key : List.copyOf(settings.keySet())) {
            if (key.endsWith("#enabled")) {
                settings.put(key, Boolean.toString(enabled));
                settings.put(key.replace("#enabled", "#threshold"), "0 ns");
            }
        }
        return settings;
    }
}
