package dev.tickswap.analyzer.replay;

import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Totals;
import java.util.ArrayList;
import java.util.List;

/** The events of made-up schedulers. Times count from the recording's start, and the fields apply to the next event. */
final class Traffic {
    static final long MS = 1_000_000;
    static final long SECOND = 1_000 * MS;
    private static final long START = 1_800_000_000 * SECOND;

    final List<Event> events = new ArrayList<>();
    long scheduler = 1;
    String name = "pool";
    String kind = "executor";
    String cancelPolicy = "keep";
    int sample = 1;
    int generation;
    Totals totals = Totals.ZERO;
    private long timers;

    Traffic created() {
        events.add(Events.created(START, scheduler, kind, "com.example.Server.start:12", "jdk"));
        return this;
    }

    Traffic stats(long time, String state, long depth, long cancelledHeld) {
        var setup = Events.setup("jdk", "jdk", null, MS, null, "exact", cancelPolicy, "wall", sample, false);
        events.add(Events.stats(
                START + time,
                scheduler,
                name,
                kind,
                "com.example.Server.start:12",
                0,
                state,
                setup,
                totals,
                depth,
                cancelledHeld,
                depth,
                0,
                List.of(),
                0,
                null,
                generation,
                0,
                0));
        return this;
    }

    Traffic until(long time) {
        return stats(time, "running", 0, 0);
    }

    /** A timer whose add is not in the recording. */
    long older() {
        return ++timers;
    }

    long add(long time, long delay) {
        events.add(Events.add(START + time, scheduler, ++timers, "Task", delay, 0, false));
        return timers;
    }

    Traffic fire(long timer, long time, long skew) {
        return run(timer, time, skew, 0, 0, false);
    }

    Traffic run(long timer, long time, long skew, long takes, long period, boolean fixedRate) {
        events.add(Events.fire(
                START + time, scheduler, timer, "Task", takes, skew, period, fixedRate, 0, 0, null, 0, 0, 0));
        return this;
    }

    /** A run of a task with a fixed delay, with the fields of format 2. */
    Traffic job(long timer, long time, long takes, long period, long handOff, boolean outsideSample) {
        events.add(Events.fire(
                START + time,
                scheduler,
                timer,
                "Task",
                takes,
                handOff,
                period,
                false,
                0,
                0,
                null,
                0,
                0,
                0,
                handOff,
                outsideSample,
                0));
        return this;
    }

    Traffic cancel(long timer, long time, boolean retained) {
        events.add(Events.cancel(START + time, scheduler, timer, "Task", retained));
        return this;
    }

    Traffic fail(long timer, long time) {
        events.add(Events.failure(START + time, scheduler, timer, "Task", "Oops", "Oops", true, false, 0));
        return this;
    }

    /** One timer every {@code gap}, each of which fires on time. */
    Traffic steady(int count, long gap, long delay) {
        for (int index = 0; index < count; index++) {
            fire(add(index * gap, delay), index * gap + delay, 0);
        }
        return this;
    }

    /** One hour-long timeout each millisecond, cancelled before the next. */
    Traffic timeouts(int count, boolean retained) {
        for (int index = 0; index < count; index++) {
            cancel(add(index * MS, 3_600 * SECOND), index * MS + MS / 2, retained);
        }
        return this;
    }

    Trace trace() {
        return trace(1_000_000, "");
    }

    Trace trace(int limit, String filter) {
        var reader = new TraceReader("run.jfr", START, limit, filter);
        events.forEach(reader);
        return reader.finish();
    }

    Counts play(String options) {
        return play(trace(), Candidate.parse(options));
    }

    static Counts play(Trace trace, Candidate candidate) {
        Counts all = Counts.ZERO;
        for (Script script : trace.scripts()) {
            var player = new Player(script, candidate.settingsFor(script.log));
            player.play(() -> false);
            all = all.plus(player.counts());
        }
        return all;
    }
}
