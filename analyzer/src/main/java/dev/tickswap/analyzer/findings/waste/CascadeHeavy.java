package dev.tickswap.analyzer.findings.waste;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.queue.Cascades;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.KindTraits.Trait;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Setup;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A wheel moves or scans each timer again and again, because its finest level is far shorter than the delays. */
public final class CascadeHeavy extends Rule.PerScheduler {
    public static final String NAME = "cascade-heavy";

    private static final double MOVES_PER_TIMER = 2;
    private static final long NOTABLE_MOVES = 1_000;
    private static final long MANY_MOVES = 10_000;
    private static final long MANY_MOVES_PER_SECOND = 1_000;

    private static final int SUGGESTED_SLOTS = 4096;
    /** The agent's limit is an hour. */
    private static final long MAX_TICK_MILLIS = 2_000_000;

    public CascadeHeavy() {
        super(NAME, EventGroup.STATISTICS);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return scheduler.engines().stream().flatMap(onEngine -> checkEngine(onEngine, jvm));
    }

    private static Stream<Finding> checkEngine(SchedulerSummary scheduler, Analysis jvm) {
        Cascades cascades = scheduler.figures().cascade();
        double movesPerTimer = scheduler.figures().movesPerTimer();
        if (cascades.moved() < NOTABLE_MOVES || movesPerTimer <= MOVES_PER_TIMER) {
            return Stream.empty();
        }
        Setup setup = scheduler.setup();
        boolean hashed = setup.engine().equals("hashed-wheel") || KindTraits.has(scheduler, Trait.TICKS);
        Distribution delays = Distribution.merge(
                scheduler.tasks().stream().map(TaskSummary::delay).toList());
        // Kafka has no setting for its wheel, so nothing can be done about it.
        boolean costly = scheduler.current()
                && !KindTraits.has(scheduler, Trait.FIXED_WHEEL)
                && cascades.moved() >= Math.max(MANY_MOVES, jvm.durationNanos() / SECOND * MANY_MOVES_PER_SECOND);
        String message =
                "%s %s each timer %s times: %s in all, holding its lock for %s. Its wheel has a tick of %s and %s slots"
                        .formatted(
                                Phrases.scheduler(scheduler),
                                hashed ? "scanned" : "moved",
                                Units.decimal(movesPerTimer),
                                Units.count(cascades.moved()),
                                Units.duration(cascades.totalNanos()),
                                Units.duration(setup.tickNanos()),
                                setup.slots());
        if (delays.count() > 0) {
            message += ", for delays of %s at the median and %s at p99"
                    .formatted(Units.duration(delays.p50Nanos()), Units.duration(delays.p99Nanos()));
        }
        return Stream.of(new Finding(
                NAME,
                costly ? Severity.WARNING : Severity.INFO,
                scheduler.name(),
                Phrases.subject(scheduler, ""),
                cascades.moved(),
                "The wheel of " + Names.quoted(scheduler.name()) + " fits its delays badly.",
                message + "." + Phrases.untilSwap(scheduler),
                advice(scheduler, hashed, tickMillisFor(delays.p99Nanos()))));
    }

    private static String advice(SchedulerSummary scheduler, boolean hashed, long tickMillis) {
        Setup setup = scheduler.setup();
        if (!scheduler.swappable()) {
            return hashed
                    ? "Construct the HashedWheelTimer with a tick of %d ms and %d ticks per wheel, which fit such delays in one turn. A timer can then be a whole tick late."
                            .formatted(tickMillis, SUGGESTED_SLOTS)
                    : "The library fixes the shape of its wheel. Only shorter delays, or fewer timers, would have it move less.";
        }
        String auto = hashed ? "engine=wheel,tick=auto" : "tick=auto";
        return "%sThe agent options tick=%dms,slots=%s fit such delays in %s. %s"
                .formatted(
                        setup.autoTick()
                                ? ""
                                : "With " + auto + " the wheel fits itself to the delays. " + Phrases.swap(auto) + " ",
                        tickMillis,
                        SUGGESTED_SLOTS + (hashed ? "" : "/64/64/64"),
                        hashed ? "one turn" : "the finest level",
                        setup.wake().equals("tick")
                                ? "Under wake=tick a timer can be a whole tick late."
                                : "A wider tick costs no precision.");
    }

    /** The least round tick with which the suggested slots span a delay. */
    private static long tickMillisFor(long delayNanos) {
        return LongStream.iterate(1, decade -> decade < MAX_TICK_MILLIS, decade -> decade * 10)
                .flatMap(decade -> LongStream.of(decade, 2 * decade, 5 * decade))
                .filter(millis ->
                        millis <= MAX_TICK_MILLIS && millis * MILLISECOND * (SUGGESTED_SLOTS - 1) > delayNanos)
                .findFirst()
                .orElse(MAX_TICK_MILLIS);
    }
}
