package dev.tickswap.analyzer.findings.waste;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.Rearms;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A one-shot that schedules itself again does so twice, with no delay, or too early, and runs far too often. */
public final class RearmStorm extends Rule.PerScheduler {
    public static final String NAME = "rearm-storm";

    /** Three rounds of doubling. */
    private static final int MULTIPLYING_RUNS = 7;

    /** See {@link Rearms.Times#meanPosition}. A pace that only doubles once stays below it. */
    private static final double SPEEDING_UP = 0.62;

    private static final int ZERO_DELAY_RUNS = 20;

    /** Deadlines that are computed from one schedule lie this close to it. */
    private static final long ON_SCHEDULE_NANOS = 15 * MILLISECOND;

    private static final long LEAST_PERIOD_NANOS = 100 * MILLISECOND;

    /** The headline and the message go on from the task's name and its scheduler's. */
    private record Storm(String headline, String message, String advice) {}

    public RearmStorm() {
        super(NAME, EventGroup.REARMS);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return scheduler.tasks().stream()
                .flatMap(task -> task.observed(Rearms.class).stream()
                        .flatMap(
                                rearms -> multiplies(task, rearms)
                                        .or(() -> refires(scheduler, rearms))
                                        .or(() -> hasNoDelay(task, rearms))
                                        .stream())
                        .map(storm -> finding(scheduler, task, storm)));
    }

    /** It does no harm if the second timer is cancelled, or starts no chain of its own. Then the pace stays even. */
    private static Optional<Storm> multiplies(TaskSummary task, Rearms rearms) {
        long runs = rearms.seconds().count();
        boolean takenBack = 2 * rearms.cancels().count() > runs
                && rearms.cancels().firstNanos()
                        < rearms.all().lastNanos() - rearms.all().spanNanos() / 10;
        boolean saturated = task.skew().maxNanos() >= SECOND && 2 * task.added() > 3 * task.fired();
        if (runs < MULTIPLYING_RUNS
                || 20 * runs < rearms.all().count()
                || takenBack
                || !(saturated || rearms.all().meanPosition() >= SPEEDING_UP)) {
            return Optional.empty();
        }
        return Optional.of(
                new Storm(
                        "multiplies, as a run schedules it more than once",
                        "schedules itself more than once in a run, so its timers multiply: %s made %s in %s, with a delay of %s"
                                .formatted(
                                        Units.count(task.fired(), "run"),
                                        Units.count(task.added(), "add"),
                                        Units.duration(rearms.all().spanNanos()),
                                        Units.duration(task.delay().p50Nanos())),
                        "Keep one pending timer: schedule the next run in one place, or keep its handle and schedule only if none is waiting."));
    }

    /** A task that works off a backlog without a delay goes back to having one. */
    private static Optional<Storm> hasNoDelay(TaskSummary task, Rearms rearms) {
        Rearms.Times immediate = rearms.immediate();
        long sinceNanos = Math.max(immediate.firstNanos(), rearms.delayed().lastNanos());
        if (rearms.zeros() < ZERO_DELAY_RUNS
                || 2 * rearms.zeros() < immediate.count()
                || immediate.lastNanos() - sinceNanos
                        < Math.max(SECOND, rearms.all().spanNanos() / 5)) {
            return Optional.empty();
        }
        return Optional.of(
                new Storm(
                        "schedules itself with a delay of 0",
                        "scheduled itself again with a delay of 0, %s, and had no other delay for the last %s%s. A run takes %s at the median"
                                .formatted(
                                        Units.count(rearms.estimatedZeros(), "time"),
                                        Units.duration(immediate.lastNanos() - sinceNanos),
                                        rearms.delayed().count() == 0 ? "" : ", though it had one before",
                                        Units.duration(task.run().p50Nanos())),
                        "Check how the delay is computed: an overflow, a time in the past or a unit that rounds it down makes it 0. Give it a lower limit."));
    }

    /** Its deadlines keep to a schedule, and it ran more often than that has due times. */
    private static Optional<Storm> refires(SchedulerSummary scheduler, Rearms rearms) {
        long periodNanos = schedulePeriodNanos(rearms.firstDelays());
        if (periodNanos < LEAST_PERIOD_NANOS || scheduler.figures().estimated()) {
            return Optional.empty();
        }
        long dueTimes = Math.round((double) rearms.all().spanNanos() / (double) periodNanos) + 1;
        long extra = Math.min(rearms.immediate().count(), rearms.all().count() - dueTimes);
        if (extra < Math.max(2, dueTimes / 20)) {
            return Optional.empty();
        }
        return Optional.of(
                new Storm(
                        "runs several times at each due time",
                        "is due every %s, but ran %s for %s: it wakes just before its time, and re-arms itself with a delay of 0 in a burst until that has passed"
                                .formatted(
                                        Units.duration(periodNanos),
                                        Units.count(rearms.all().count(), "time"),
                                        Units.count(dueTimes, "due time")),
                        "Its delay is rounded down. Compute the next time from the last due time instead of from the clock, or round the delay up."));
    }

    /**
     * The even step between deadlines that are computed from a schedule; 0 if there is none. A task that pauses for a set
     * time between batches can have even steps too.
     */
    private static long schedulePeriodNanos(NavigableMap<Long, Long> delays) {
        List<Long> deadlines = List.copyOf(delays.keySet());
        if (deadlines.size() < 3) {
            return 0;
        }
        long[] steps = new long[deadlines.size() - 1];
        Arrays.setAll(steps, index -> deadlines.get(index + 1) - deadlines.get(index));
        Arrays.sort(steps);
        long median = steps[steps.length / 2];
        long toleranceNanos = Math.max(ON_SCHEDULE_NANOS, median / 40);
        long even = Arrays.stream(steps)
                .filter(step -> Math.abs(step - median) <= toleranceNanos)
                .count();
        boolean setPause = Set.copyOf(delays.values()).size() == 1
                && !isComputed(delays.firstEntry().getValue(), median, toleranceNanos);
        return 2 * even > steps.length && !setPause ? median : 0;
    }

    /** A delay that is the same each time was computed all the same if it is not round, or lacks one unit of its period. */
    private static boolean isComputed(long delayNanos, long periodNanos, long toleranceNanos) {
        return delayNanos % (5 * MILLISECOND) != 0 || Math.abs(periodNanos - delayNanos - SECOND) <= toleranceNanos;
    }

    private static Finding finding(SchedulerSummary scheduler, TaskSummary task, Storm storm) {
        return new Finding(
                        NAME,
                        Severity.WARNING,
                        scheduler.name(),
                        Phrases.subject(scheduler, task.name()),
                        task.fired(),
                        "%s on %s %s."
                                .formatted(Names.brief(task.name()), Names.quoted(scheduler.name()), storm.headline),
                        "%s on %s %s.%s"
                                .formatted(
                                        Phrases.task(scheduler, task.name()),
                                        Phrases.scheduler(scheduler),
                                        storm.message,
                                        Phrases.sampled(scheduler)),
                        storm.advice)
                .about(List.of(task.name()));
    }
}
