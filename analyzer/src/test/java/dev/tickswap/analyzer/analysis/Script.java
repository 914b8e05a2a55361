package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.recording.Setup;
import dev.tickswap.analyzer.recording.Totals;
import java.util.ArrayList;
import java.util.List;

/** The events of a made-up JVM, which are read as a recording hands them over. Times count from the recording's start. */
public final class Script {
    public static final long US = 1_000;
    public static final long MS = 1_000_000;
    public static final long SECOND = 1_000_000_000;
    public static final Setup WHEEL =
            new Setup("wheel", "wheel", null, MS, "256/64/64/64/64", "exact", "keep", "wall", 1, false);

    private static final long START = 1_800_000_000 * SECOND;

    private final List<Event> events = new ArrayList<>();
    private final long durationNanos;
    private long schedulers;
    private long timers;

    public Script(long durationNanos) {
        this(durationNanos, "web-1", "17.0.9");
    }

    public Script(long durationNanos, String host, String javaVersion) {
        this.durationNanos = durationNanos;
        events.add(new Event.Agent(START, 1, "1.0", "", false, START / MS, host, 4711, javaVersion, 0, Totals.ZERO));
        events.add(new Event.Collector(START, "G1New/G1Old"));
    }

    public static Setup sampled(int sample) {
        return new Setup("heap", "heap", null, MS, null, "exact", "keep", "wall", sample, false);
    }

    /** A scheduler whose fields say what its next statistics hold. Adds, fires and cancels keep the totals. */
    public final class Scheduler {
        public String name;
        public String kind = "executor";
        public String createdAt = "com.example.Server.start:12";
        public long createdNanos = 10 * MS;
        public String state = "running";
        public Setup setup = WHEEL;
        public Totals totals = Totals.ZERO;
        public long depth;
        public long cancelledHeld;
        public long maxSkewNanos;
        public Event.Stats.Run running;
        private final long id = ++schedulers;

        public Scheduler add(long time, String task, long delay) {
            totals = totals.plus(Totals.of(1, 0, 0));
            return write(new Event.Add(START + time, id, ++timers, task, delay, 0, false));
        }

        public Scheduler cancel(long time, String task, boolean retained) {
            totals = totals.plus(Totals.of(0, 0, 1));
            return write(new Event.Cancel(START + time, id, timers, task, retained));
        }

        public Scheduler fire(long time, String task, long skew, long run) {
            return fire(time, task, skew, run, 0, null);
        }

        /** With a period it has a fixed rate; with a blocker, that ran throughout the skew. */
        public Scheduler fire(long time, String task, long skew, long run, long period, String blocker) {
            long busy = blocker == null ? 0 : skew;
            totals = totals.plus(Totals.of(0, 1, 0));
            return write(new Event.Fire(
                    START + time, id, ++timers, task, run, skew, period, period > 0, busy, 0, blocker, busy, 0, 0));
        }

        /** The worker spent all the skew on runs like this one. */
        public Scheduler fireBehindBacklog(long time, String task, long skew, long run) {
            totals = totals.plus(Totals.of(0, 1, 0));
            return write(new Event.Fire(
                    START + time, id, ++timers, task, run, skew, 0, false, skew, 0, task, Math.min(skew, run), 0, 0));
        }

        public Scheduler cascade(long time, long duration, int level, long moved) {
            return write(new Event.Cascade(START + time, id, duration, level, moved));
        }

        public Scheduler death(long time, long failedAt, String task, String exception, String rootCause) {
            boolean timer = kind.equals("timer");
            return write(new Event.Failure(
                    START + time, id, 1, task, exception, rootCause, !timer, timer, (START + failedAt) / MS));
        }

        public Scheduler clockStep(long time, long step) {
            return write(new Event.ClockStep(START + time, id, step));
        }

        public Scheduler stats(long time) {
            return write(new Event.Stats(
                    START + time,
                    id,
                    name,
                    kind,
                    createdAt,
                    (START + createdNanos) / MS,
                    state,
                    setup,
                    totals,
                    depth,
                    cancelledHeld,
                    depth,
                    maxSkewNanos,
                    List.of(),
                    running == null ? 0 : 1,
                    running));
        }

        /** Writes its last statistics and analyzes the whole script. */
        public Analysis finish() {
            stats(durationNanos);
            return analyze();
        }

        private Scheduler write(Event event) {
            events.add(event);
            return this;
        }
    }

    public Scheduler scheduler(String name) {
        var scheduler = new Scheduler();
        scheduler.name = name;
        return scheduler;
    }

    /** A collection, with the safepoint around it. */
    public Script collection(long time, long duration) {
        events.add(new Event.Pause(START + time, duration, true, "GC Pause"));
        events.add(new Event.Pause(START + time, duration, false, "G1CollectFull"));
        return this;
    }

    public Script cpu(long time, long cpuNanos) {
        events.add(new Event.ProcessCpu(START + time, cpuNanos));
        return this;
    }

    public Script endChunk(long time) {
        events.add(new Event.ChunkEnd(START + time));
        return this;
    }

    public Analysis analyze() {
        return analyze(0);
    }

    Analysis analyze(long warmUpNanos) {
        var window = new Window(START, START + warmUpNanos, START + durationNanos);
        var pass = new Pass(window, Timeline.widthFor(durationNanos));
        var timers = new ArrayList<Event>();
        for (Event event : events) {
            if (event instanceof Event.Add || event instanceof Event.Fire || event instanceof Event.Cancel) {
                timers.add(event);
                continue;
            }
            if (event instanceof Event.ChunkEnd) {
                timers.forEach(pass);
                timers.clear();
            }
            pass.accept(event);
        }
        timers.forEach(pass);
        pass.accept(new Event.ChunkEnd(START + durationNanos));
        return pass.finish("run.jfr", List.of());
    }
}
