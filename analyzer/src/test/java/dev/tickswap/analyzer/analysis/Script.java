package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.measure.Window;
import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.core.event.ChangeCause;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The events of a made-up JVM, which are read as a recording hands them over. Times count from the recording's start. */
public final class Script {
    public static final long US = 1_000;
    public static final long MS = 1_000_000;
    public static final long SECOND = 1_000_000_000;
    public static final Setup WHEEL =
            Events.setup("wheel", "wheel", null, MS, "256/64/64/64/64", "exact", "keep", "wall", 1, false);

    public static final long START = 1_800_000_000 * SECOND;

    private final List<Event> events = new ArrayList<>();
    private final long durationNanos;
    private long schedulers;
    private long timers;

    public Script(long durationNanos) {
        this(durationNanos, "web-1", "17.0.9");
    }

    public Script(long durationNanos, String host, String javaVersion) {
        this.durationNanos = durationNanos;
        events.add(Events.agent(START, 1, "1.0", "", false, START / MS, host, 4711, javaVersion));
        events.add(new Event.Collector(START, "G1New/G1Old"));
    }

    /** Makes it a recording of format 2, with these of the agent's fields. */
    public Script format2(long lostReports, String... noEffect) {
        var old = (Event.Agent) events.get(0);
        events.set(
                0,
                new Event.Agent(
                        START,
                        2,
                        "2.0",
                        "",
                        false,
                        START / MS,
                        old.host(),
                        old.pid(),
                        old.javaVersion(),
                        Event.Forgotten.NONE,
                        lostReports,
                        List.of(noEffect)));
        return this;
    }

    /** Any event. Its time counts from the epoch, so add {@link #START}. */
    public Script event(Event event) {
        events.add(event);
        return this;
    }

    /** The whole process did not run. */
    public Script stall(long time, long duration) {
        return event(new EvidenceEvent.Stall(START + time, duration, EvidenceEvent.Stall.Reason.FROZEN));
    }

    public static Setup engine(String engine) {
        return Events.setup(engine, engine, null, MS, null, "exact", "keep", "wall", 1, false);
    }

    public static Setup sampled(int sample) {
        return Events.setup("heap", "heap", null, MS, null, "exact", "keep", "wall", sample, false);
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
        public long peakDepth;
        public long cancelledHeld;
        public long maxSkewNanos;
        public Event.Stats.Run running;
        public final long id = ++schedulers;
        private int generation;

        public Scheduler add(long time, String task, long delay) {
            totals = totals.plus(Totals.of(1, 0, 0));
            return write(Events.add(START + time, id, ++timers, task, delay, 0, false));
        }

        /** A run of the task schedules it again, for the {@code nth} time. */
        public Scheduler rearm(long time, String task, long delay, int nth) {
            totals = totals.plus(Totals.of(1, 0, 0));
            return write(new Event.Add(START + time, id, ++timers, task, delay, 0, false, nth, 0));
        }

        public Scheduler cancel(long time, String task, boolean retained) {
            totals = totals.plus(Totals.of(0, 0, 1));
            return write(Events.cancel(START + time, id, timers, task, retained));
        }

        public Scheduler fire(long time, String task, long skew, long run) {
            return fire(time, task, skew, run, 0, null);
        }

        /** With a period it has a fixed rate; with a blocker, that ran throughout the skew. */
        public Scheduler fire(long time, String task, long skew, long run, long period, String blocker) {
            long busy = blocker == null ? 0 : skew;
            totals = totals.plus(Totals.of(0, 1, 0));
            return write(Events.fire(
                    START + time, id, ++timers, task, run, skew, period, period > 0, busy, 0, blocker, busy, 0, 0));
        }

        /** The worker spent all the skew on runs like this one. */
        public Scheduler fireBehindBacklog(long time, String task, long skew, long run) {
            totals = totals.plus(Totals.of(0, 1, 0));
            return write(Events.fire(
                    START + time, id, ++timers, task, run, skew, 0, false, skew, 0, task, Math.min(skew, run), 0, 0));
        }

        /** A fire that was kept beside the sample. */
        public Scheduler fireOutsideSample(long time, String task, long skew, long run, String blocker) {
            long busy = blocker == null ? 0 : skew;
            totals = totals.plus(Totals.of(0, 1, 0));
            return write(Events.fire(
                    START + time, id, ++timers, task, run, skew, 0, false, busy, 0, blocker, busy, 0, 0, 0, true, 1));
        }

        /** The runs of one fixed-delay timer, {@code every} so often from {@code from} on. */
        public Scheduler repeat(long from, String task, long period, long every, int runs) {
            long timer = ++timers;
            for (int run = runs - 1; run >= 0; run--) {
                totals = totals.plus(Totals.of(0, 1, 0));
                write(Events.fire(
                        START + from + run * every,
                        id,
                        timer,
                        task,
                        every - period,
                        US,
                        period,
                        false,
                        0,
                        0,
                        null,
                        0,
                        0,
                        0));
            }
            return this;
        }

        public Scheduler call(long time, String call, long cost, int weight) {
            return write(new Event.CallCost(START + time, id, Events.named(Event.Call.class, call), cost, weight));
        }

        /** Moves to another engine, as the agent records it. */
        public Scheduler swap(long time, Setup next) {
            stats(time);
            write(new Event.EngineChanged(
                    START + time,
                    id,
                    MS,
                    ++generation,
                    setup.engine(),
                    next.engine(),
                    ChangeCause.SWAP,
                    null,
                    depth,
                    0,
                    US,
                    MS));
            setup = next;
            return stats(time + 1);
        }

        public Scheduler cascade(long time, long duration, int level, long moved) {
            return write(new Event.Cascade(START + time, id, duration, level, (int) moved, 1));
        }

        public Scheduler death(long time, long failedAt, String task, String exception, String rootCause) {
            boolean timer = kind.equals("timer");
            return write(Events.failure(
                    START + time, id, 1, task, exception, rootCause, !timer, timer, (START + failedAt) / MS));
        }

        public Scheduler clockStep(long time, long step) {
            return write(new Event.ClockStep(START + time, id, step));
        }

        public Scheduler stats(long time) {
            return write(Events.stats(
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
                    Math.max(depth, peakDepth),
                    maxSkewNanos,
                    List.of(),
                    running == null ? 0 : 1,
                    running,
                    generation,
                    0,
                    0));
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

    public Analysis analyze(Focus focus) {
        return analyze(0, focus);
    }

    Analysis analyze(long warmUpNanos) {
        return analyze(warmUpNanos, Focus.ALL);
    }

    private Analysis analyze(long warmUpNanos, Focus focus) {
        var window =
                new Window(START, START + warmUpNanos, START + durationNanos, new Span(START, START + durationNanos));
        return Analyzer.analyze("run.jfr", window, Timeline.Axis.of(window.recorded()), focus, this::read);
    }

    private List<String> read(Consumer<Event> sink) {
        var timers = new ArrayList<Event>();
        for (Event event : events) {
            if (event instanceof Event.Add || event instanceof Event.Fire || event instanceof Event.Cancel) {
                timers.add(event);
                continue;
            }
            if (event instanceof Event.ChunkEnd) {
                timers.forEach(sink);
                timers.clear();
            }
            sink.accept(event);
        }
        timers.forEach(sink);
        sink.accept(new Event.ChunkEnd(START + durationNanos));
        return List.of();
    }
}
