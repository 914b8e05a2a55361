package dev.tickswap.analyzer.findings.waste;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Harm;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Totals;
import java.util.stream.Stream;

/** Threads that schedule and cancel spend their time waiting for the queue's lock. */
public final class QueueContention extends Rule.PerScheduler {
    public static final String NAME = "queue-contention";

    private static final long NOTABLE_NANOS = 250 * MILLISECOND;
    /** With fewer calls, the waits are those behind a holder that the OS put aside. */
    private static final long BUSY_CALLS = 100_000;

    private static final long MANY_WAITS = 1_000;

    public QueueContention() {
        super(NAME, EventGroup.STATISTICS);
    }

    /** Whether it is an executor that has the JDK's lock, and could have the agent's. */
    public static boolean wouldGainFromAnEngine(SchedulerSummary scheduler) {
        return scheduler.kind() == SchedulerKind.EXECUTOR
                && scheduler.setup().engine().equals("jdk")
                && scheduler.setup().gotRequestedEngine();
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        Totals totals = scheduler.figures().inRecording();
        long waitedNanos = totals.lockWaitNanos();
        long calls = totals.added() + totals.cancelled();
        if (waitedNanos < Math.max(NOTABLE_NANOS, jvm.durationNanos() / 10)
                || (calls < BUSY_CALLS && totals.lockWaits() < MANY_WAITS)) {
            return Stream.empty();
        }
        boolean serious = calls >= BUSY_CALLS && waitedNanos >= jvm.durationNanos() / 2;
        return Stream.of(new Finding(
                name(),
                serious ? Severity.WARNING : Severity.INFO,
                scheduler.name(),
                Phrases.subject(scheduler, ""),
                waitedNanos,
                "Threads queue up for the lock of " + Names.quoted(scheduler.name()) + ".",
                "Threads waited %s for the lock of %s, %s in all, during %s adds and cancels in %s."
                        .formatted(
                                Units.count(totals.lockWaits(), "time"),
                                Phrases.scheduler(scheduler),
                                Units.duration(waitedNanos),
                                Units.count(calls),
                                Units.duration(jvm.durationNanos())),
                !Harm.hasDelays(scheduler)
                        ? "No task here has a delay, so none needs a scheduler: give them to a ThreadPoolExecutor or a ForkJoinPool, or submit them in batches."
                        : "Spread the timers over several schedulers, or schedule fewer: move a deadline field instead of cancelling and scheduling again."
                                + (!scheduler.swappable()
                                                || scheduler.setup().engine().equals("wheel")
                                        ? ""
                                        : (wouldGainFromAnEngine(scheduler)
                                                        ? " On engine=wheel, callers hand over their timers instead of waiting, and the worker does not wait behind them. "
                                                        : " With a deep queue, engine=wheel holds the lock for less time. ")
                                                + Phrases.swap("engine=wheel"))));
    }
}
