package dev.tickswap.agent.source.library;

import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.SchedulerKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** For the tests of the libraries' gauges. A gauge only reads, so it works on a library that is not woven. */
public final class Gauges {
    public record Pending(long id, Object work, Duration period, Duration dueIn) {}

    private Gauges() {}

    public static SchedulerProbe probe(SchedulerKind kind) {
        return new SchedulerRegistry(Options.parse(""), System.err).probeWithoutSite(kind);
    }

    public static List<Pending> pending(SchedulerGauge gauge, int limit) {
        List<Pending> all = new ArrayList<>();
        gauge.forEachPending(
                limit,
                (id, work, period, dueIn, cancelled) ->
                        all.add(new Pending(id, work, Duration.ofNanos(period), Duration.ofNanos(dueIn))));
        return all;
    }

    /** Whether a timer that was set for an hour still seems to be. */
    public static boolean isAboutAnHourAway(Pending timer) {
        return timer.dueIn().toMinutes() >= 50 && timer.dueIn().toMinutes() <= 60;
    }
}
