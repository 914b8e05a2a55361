package dev.tickswap.analyzer.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes events in the Trace Event Format, with each JVM as a process.
 *
 * <p>The slices of one track must nest. Runs do, on their thread's track, and so do the pauses of one JVM. Waits overlap
 * each other, and a cascade's thread is not known, so those are asynchronous slices, which a viewer lays out itself.
 * Times count from the earliest recording's start, since a viewer would round microseconds since the epoch.
 */
final class TraceEvents implements Exporter.Writer {
    /** Perfetto holds a trace in the memory of one browser tab. */
    static final int MAX_EVENTS = 1_000_000;

    /** Virtual threads would have a track for each run. */
    private static final int MAX_WORKERS = 1_000;

    private static final int MAX_NAMES = 100_000;
    private static final int GC_TRACK = 1;
    private static final int SAFEPOINT_TRACK = 2;
    private static final int FIRST_WORKER_TRACK = 10;

    /** Perfetto takes a thread's id to be unique among all processes. */
    private static final int TRACKS_PER_PROCESS = 10_000;

    private final JsonGenerator out;
    private final long originNanos;
    private final int maxEvents;
    private final Map<Long, String> schedulers = new HashMap<>();
    private final Map<Long, String> counters = new HashMap<>();
    private final Map<Long, Integer> workers = new HashMap<>();
    private final Set<Integer> namedTracks = new HashSet<>();
    private @Nullable Recording current;
    private int process;
    private int written;

    TraceEvents(JsonGenerator out, long originNanos, int maxEvents) throws IOException {
        this.out = out;
        this.originNanos = originNanos;
        this.maxEvents = maxEvents;
        out.writeStartObject();
        out.writeObjectFieldStart("otherData");
        out.writeStringField("start", Instant.EPOCH.plusNanos(originNanos).toString());
        out.writeEndObject();
        out.writeArrayFieldStart("traceEvents");
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void write(Recording recording, Event event) throws IOException {
        if (recording != current) {
            current = recording;
            process += TRACKS_PER_PROCESS;
            schedulers.clear();
            counters.clear();
            workers.clear();
            namedTracks.clear();
            begin("M", "process_name", 0, originNanos);
            end(Map.of("name", recording.source()));
        }
        if (event instanceof Event.Fire fire) {
            fire(fire, recording);
        } else if (event instanceof Event.Cascade cascade) {
            Map<String, Object> args = about(cascade, cascade.weight());
            args.put("level", cascade.level());
            args.put("moved", cascade.moved());
            async("cascade", "cascade", cascade.timeNanos(), cascade.durationNanos(), args);
        } else if (event instanceof Event.Pause pause) {
            int track = pause.collector() ? GC_TRACK : SAFEPOINT_TRACK;
            nameOnce(track, pause.collector() ? "GC pauses" : "Safepoints");
            slice("pause", pause.name(), track, pause.timeNanos(), pause.durationNanos(), Map.of());
        } else if (event instanceof EvidenceEvent.Stall stall) {
            async(
                    "pause",
                    "process stall",
                    stall.timeNanos(),
                    stall.durationNanos(),
                    Map.of("reason", stall.reason().toString()));
        } else if (event instanceof Event.Stats stats) {
            depth(stats);
        }
    }

    private void fire(Event.Fire fire, Recording recording) throws IOException {
        Map<String, Object> args = about(fire, fire.outsideSample() ? 1 : fire.weight());
        args.put("task", fire.task());
        args.put("timerId", fire.timerId());
        // Of a fire from before a stretch only the run is known, and of one after it only the wait.
        if (!recording.isStretch() || fire.timeNanos() >= recording.span().fromNanos()) {
            args.put("skewNanos", fire.skewNanos());
        }
        if (fire.blockedBy() != null) {
            args.put("blockedBy", fire.blockedBy());
        }
        String task = Names.brief(fire.task());
        if (fire.skewNanos() > 0) {
            async("wait", "wait: " + task, fire.timeNanos() - fire.skewNanos(), fire.skewNanos(), args);
        }
        if (recording.isStretch() && fire.timeNanos() >= recording.span().toNanos()) {
            return;
        }
        if (workers.size() < MAX_WORKERS) {
            workers.putIfAbsent(fire.threadId(), FIRST_WORKER_TRACK + workers.size());
        }
        Integer track = workers.get(fire.threadId());
        if (track == null || fire.threadId() == 0) {
            async("run", task, fire.timeNanos(), fire.durationNanos(), args);
        } else {
            nameOnce(track, scheduler(fire) + " worker");
            slice("run", task, track, fire.timeNanos(), fire.durationNanos(), args);
        }
    }

    /** A scheduler gets its counter once it has had a task, so that idle ones cost no track. */
    private void depth(Event.Stats stats) throws IOException {
        if (schedulers.size() < MAX_NAMES) {
            schedulers.put(stats.schedulerId(), stats.name());
        }
        if (stats.depth() > 0 || stats.peakDepth() > 0) {
            counters.putIfAbsent(stats.schedulerId(), stats.name() + " #" + stats.schedulerId() + " queue");
        }
        String counter = counters.get(stats.schedulerId());
        if (counter != null) {
            begin("C", counter, 0, stats.timeNanos());
            end(Map.of("depth", stats.depth()));
        }
    }

    private String scheduler(Event.OfScheduler event) {
        return schedulers.getOrDefault(event.schedulerId(), "scheduler") + " #" + event.schedulerId();
    }

    private Map<String, Object> about(Event.OfScheduler event, int weight) {
        Map<String, Object> args = new LinkedHashMap<>();
        args.put("scheduler", scheduler(event));
        if (weight > 1) {
            args.put("weight", weight);
        }
        return args;
    }

    private void nameOnce(int track, String name) throws IOException {
        if (namedTracks.add(track)) {
            begin("M", "thread_name", track, originNanos);
            end(Map.of("name", name));
        }
    }

    private void slice(String category, String name, int track, long startNanos, long nanos, Map<String, Object> args)
            throws IOException {
        begin("X", name, track, startNanos);
        out.writeStringField("cat", category);
        out.writeNumberField("dur", micros(startNanos + nanos).subtract(micros(startNanos)));
        end(args);
    }

    private void async(String category, String name, long startNanos, long nanos, Map<String, Object> args)
            throws IOException {
        String id = "0x" + Integer.toHexString(written);
        for (boolean first : new boolean[] {true, false}) {
            begin(first ? "b" : "e", name, 0, first ? startNanos : startNanos + nanos);
            out.writeStringField("cat", category);
            // A plain id would put the slice outside its process.
            out.writeObjectFieldStart("id2");
            out.writeStringField("local", id);
            out.writeEndObject();
            end(first ? args : Map.of());
        }
    }

    private void begin(String phase, String name, int track, long timeNanos) throws IOException {
        if (++written > maxEvents) {
            throw new IOException("a trace may have " + Units.count(maxEvents, "event")
                    + ", and this one has more; choose a narrower stretch with --from and --to");
        }
        out.writeStartObject();
        out.writeStringField("ph", phase);
        out.writeStringField("name", name);
        out.writeNumberField("pid", process);
        out.writeNumberField("tid", process + track);
        out.writeNumberField("ts", micros(timeNanos));
    }

    private void end(Map<String, Object> args) throws IOException {
        if (!args.isEmpty()) {
            out.writeObjectFieldStart("args");
            for (Map.Entry<String, Object> arg : args.entrySet()) {
                out.writeObjectField(arg.getKey(), arg.getValue());
            }
            out.writeEndObject();
        }
        out.writeEndObject();
        out.writeRaw('\n');
    }

    /** What began before the trace is cut there, as Perfetto drops a negative time. */
    private BigDecimal micros(long timeNanos) {
        return BigDecimal.valueOf(Math.max(0, timeNanos - originNanos), 3);
    }

    @Override
    public void close() throws IOException {
        out.writeEndArray();
        out.writeEndObject();
        out.close();
    }
}
