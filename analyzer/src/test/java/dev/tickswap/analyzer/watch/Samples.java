package dev.tickswap.analyzer.watch;

import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;
import java.util.List;

/** Made-up statistics. */
final class Samples {
    static final long MS = 1_000_000;
    static final long SECOND = 1_000 * MS;
    static final Setup WHEEL = Events.setup("wheel", "wheel", null, MS, "256/64", "exact", "keep", "wall", 1, false);

    private Samples() {}

    /** Scheduler 1 in one of its generations. */
    static Event.Stats of(String kind, long time, int generation, String engine, long added) {
        var setup = Events.setup(engine, engine, null, MS, null, "exact", "keep", "wall", 1, false);
        return Events.stats(
                time,
                1,
                "pool",
                kind,
                "unknown",
                0,
                "running",
                setup,
                Totals.of(added, 0, 0),
                0,
                0,
                0,
                0,
                List.of(),
                0,
                null,
                generation,
                0,
                0);
    }

    /** A queue of 200, of which 50 are cancelled. Half of what was added has fired. */
    static Event.Stats stats(
            long time, long id, String name, String state, long added, Setup setup, Event.Stats.Run run) {
        return Events.stats(
                time,
                id,
                name,
                "executor",
                "unknown",
                0,
                state,
                setup,
                Totals.of(added, added / 2, 0),
                200,
                50,
                200,
                0,
                List.of(),
                run == null ? 0 : 1,
                run,
                0,
                0,
                0);
    }
}
