package dev.tickswap.agent.jfr;

import dev.tickswap.core.config.JdkEvents;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Sacrifice;
import dev.tickswap.core.event.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * A recording of ours as JFR sees it. It can be stopped and started again, and each stretch is a JFR recording.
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

    private final String name;

    /** A value of the option {@code sample}, {@link #AS_RECORD}, or empty to follow that option. */
    private final String sample;

    private final @Nullable Duration maxAge;
    private final Runnable whenStoppedByOthers;
    private final List<Recording> stretches = new CopyOnWriteArrayList<>();
    private volatile @Nullable Recording running;
    private volatile Instant takenUntil = Instant.EPOCH;
    private volatile boolean shared;

    /** {@code whenStoppedByOthers} runs in a {@code jcmd JFR.stop} or the like, while the data can still be taken. */
    public OwnRecording(String name, String sample, @Nullable Duration maxAge, Runnable whenStoppedByOthers) {
        this.name = name;
        this.sample = sample;
        this.maxAge = maxAge;
        this.whenStoppedByOthers = whenStoppedByOthers;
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

    static boolean isOurs(Recording recording) {
        return recording.getName().equals("tickswap") || recording.getName().startsWith("tickswap-");
    }

    public void start() {
        if (stretches.isEmpty()) {
            // Now, as there will be no time to register it when the disk is full.
            EventWriter.of(Event.Shortage.class);
            FlightRecorder.addListener(this);
            FlightRecorder.getFlightRecorder()
                    .getRecordings()
                    .forEach(other -> shared |= other != null && !isOurs(other));
        }
        // So that the name leads jcmd to the stretch that runs.
        stretches.forEach(earlier -> earlier.setName(name + "-earlier"));
        Recording recording = new Recording(settings(true));
        stretches.add(recording);
        recording.setName(name);
        recording.setToDisk(true);
        recording.setMaxAge(maxAge);
        JfrInternals.flushOnlyOnDemand(recording);
        recording.start();
        running = recording;
    }

    public boolean isRunning() {
        return running != null;
    }

    /** Whether a recording that is not ours may have put events into its chunks. */
    public boolean isShared() {
        return shared;
    }

    /** Switches all its events off or on again, which needs no new chunk. */
    public void setMuted(boolean muted) {
        Recording recording = running;
        if (recording != null) {
            recording.setSettings(settings(!muted));
        }
    }

    public void stop() {
        Recording recording = running;
        running = null;
        if (recording != null && recording.getState() == RecordingState.RUNNING) {
            recording.stop();
        }
    }

    /** The size of its finished chunks. */
    public long bytes() {
        long bytes = 0;
        for (Recording stretch : stretches) {
            bytes += stretch.getSize();
        }
        return bytes;
    }

    /** Drops its oldest chunks until the finished ones fit. The newest always stays. */
    public void trimTo(long maxBytes) {
        while (stretches.size() > 1
                && (isTooOld(stretches.get(0))
                        || bytes() > Math.max(maxBytes, stretches.get(0).getSize()))) {
            stretches.remove(0).close();
        }
        Recording oldest = stretches.get(0);
        oldest.setMaxSize(Math.max(1, maxBytes));
        // Wider, so that the caller sees each drop. It holds if the caller should come no more.
        oldest.setMaxSize(Math.max(1, 2 * maxBytes));
    }

    /** The chunks that no earlier call has returned. They stay on disk until the stream is closed. */
    public InputStream take() throws IOException {
        List<InputStream> streams = new ArrayList<>();
        for (Recording stretch : stretches) {
            if (stretch.getState() == RecordingState.STOPPED) {
                take(stretch, streams);
            } else if (stretch.getState() == RecordingState.RUNNING) {
                try (Recording soFar = stretch.copy(true)) {
                    take(soFar, streams);
                }
            }
        }
        return new SequenceInputStream(Collections.enumeration(streams));
    }

    public void close() {
        running = null;
        stretches.forEach(Recording::close);
        FlightRecorder.removeListener(this);
    }

    @Override
    public void recordingStateChanged(Recording changed) {
        if (changed.getState() == RecordingState.RUNNING) {
            shared |= !isOurs(changed);
        } else if (changed.equals(running)) {
            running = null;
            whenStoppedByOthers.run();
        }
    }

    private boolean isTooOld(Recording stopped) {
        return maxAge != null && stopped.getStopTime().plus(maxAge).isBefore(Instant.now());
    }

    private void take(Recording stopped, List<InputStream> streams) throws IOException {
        if (stopped.getStopTime().isAfter(takenUntil)) {
            streams.add(ChunkStream.of(stopped, takenUntil));
            takenUntil = stopped.getStopTime();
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
