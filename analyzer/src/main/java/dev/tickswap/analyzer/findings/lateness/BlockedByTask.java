package dev.tickswap.analyzer.findings.lateness;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Occasions;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.task.LateSpells;
import dev.tickswap.analyzer.analysis.task.TaskRuns;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Harm;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.KindTraits.Trait;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.Stacks;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One task's run keeps the worker from timers that are due. There is one finding per such task. */
public final class BlockedByTask extends Rule.PerScheduler {
    public static final String NAME = "blocked-by-task";

    private static final long SLOW_NANOS = TaskRuns.SLOW_NANOS;
    /** One hold of this length needs no pattern to back it. */
    private static final long NO_ACCIDENT_NANOS = 300 * MILLISECOND;

    private static final int RUNS_OF_A_HABIT = 3;
    private static final int MANY_RUNS = 100;

    private record Hold(TaskSummary victim, TaskSummary.Blocker blocker) {
        boolean matters() {
            return Harm.matters(victim, blocker.maxNanos());
        }

        boolean ofAnotherTask() {
            return !victim.name().equals(blocker.task());
        }
    }

    public BlockedByTask() {
        super(NAME, EventGroup.FIRES);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        Map<String, List<Hold>> byBlocker = new TreeMap<>();
        for (TaskSummary victim : scheduler.tasks()) {
            for (TaskSummary.Blocker blocker : victim.blockers()) {
                // More threads would not help a periodic task that waits for its own last run.
                boolean ownOverrun = victim.name().equals(blocker.task()) && TaskOverruns.overran(scheduler, victim);
                if (blocker.maxNanos() >= SLOW_NANOS / 2 && !ownOverrun) {
                    byBlocker
                            .computeIfAbsent(blocker.task(), task -> new ArrayList<>())
                            .add(new Hold(victim, blocker));
                }
            }
        }
        return byBlocker.values().stream().map(holds -> finding(scheduler, holds));
    }

    private Finding finding(SchedulerSummary scheduler, List<Hold> holds) {
        Hold worst = Collections.max(
                holds,
                Comparator.comparing(Hold::matters)
                        .thenComparing(Hold::ofAnotherTask)
                        .thenComparingLong(hold -> hold.blocker.maxNanos()));
        String blocker = worst.blocker.task();
        long holdNanos = worst.blocker.maxNanos();
        if (blocker.equals(Event.OTHER_WORK)) {
            return ofOtherWork(scheduler, worst, holds);
        }
        String culprit = Stacks.culprit(scheduler, blocker);
        Distribution runs = scheduler.task(blocker).map(BlockedByTask::runs).orElse(Distribution.EMPTY);
        long slowRuns = runs.countFrom(SLOW_NANOS);
        boolean habit = slowRuns >= RUNS_OF_A_HABIT || 2 * slowRuns >= runs.estimatedCount();
        boolean certain = holdNanos >= (isOneOff(scheduler, blocker) ? SECOND : habit ? SLOW_NANOS : NO_ACCIDENT_NANOS);
        Optional<LateFire> later = laterFire(scheduler, blocker, holdNanos);
        String behind = !culprit.equals(blocker)
                ? culprit + ", which ran inside " + Names.brief(blocker)
                : worst.ofAnotherTask()
                        ? Phrases.task(scheduler, blocker)
                        : later.isPresent() ? "the same task" : "earlier runs of the same task";
        String message = "On %s, %s waited up to %s behind %s.%s That held up %s."
                .formatted(
                        Phrases.scheduler(scheduler),
                        worst.victim.name(),
                        Units.duration(holdNanos),
                        (later.isPresent() ? "a single run of " : "") + behind,
                        Stacks.sentence(scheduler, blocker),
                        worst.victim.fired() < worst.blocker.fires()
                                ? "at least " + Units.count(worst.blocker.fires()) + " of its fires"
                                : Units.count(worst.blocker.fires()) + " of its "
                                        + Units.count(worst.victim.fired(), "fire"));
        message += later.map(fire -> " Waits add up: %s ran %s late in all (%s)."
                        .formatted(
                                Names.brief(fire.task()),
                                Units.duration(fire.skewNanos()),
                                fire.causes().shares()))
                .orElse("");
        // The runs of a wrapper are those of all its callbacks.
        message += culprit.equals(blocker)
                ? scheduler.task(blocker).map(BlockedByTask::describeRuns).orElse("")
                : "";
        if (holds.size() > 1) {
            message += " It also held up " + Units.count(holds.size() - 1L, "other task") + ".";
        }
        return new Finding(
                        name(),
                        worst.matters() && certain ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, blocker),
                        holdNanos,
                        "%s holds up the timers of %s.".formatted(Names.brief(culprit), Names.quoted(scheduler.name())),
                        message + Phrases.sampled(scheduler),
                        advice(scheduler, blocker, culprit))
                .seen(Occasions.of(scheduler, blocker, Math.min(holdNanos, SLOW_NANOS)))
                .withStack(Stacks.frames(scheduler, blocker))
                .about(Stream.concat(Stream.of(blocker, culprit), holds.stream().map(hold -> hold.victim.name()))
                        .distinct()
                        .toList())
                .followingFrom(
                        worst.ofAnotherTask()
                                ? List.of(Phrases.key(TaskOverruns.NAME, scheduler, blocker))
                                : List.of(
                                        Phrases.key(TaskOverruns.NAME, scheduler, blocker),
                                        Phrases.key(WorkerOverloaded.NAME, scheduler, "")));
    }

    /** An event loop's own start can hold it once, with class loading, so one hold must be a blocking call or be long. */
    private Finding ofOtherWork(SchedulerSummary scheduler, Hold worst, List<Hold> holds) {
        long holdNanos = worst.blocker.maxNanos();
        LateSpells spells = LateSpells.of(worst.victim);
        boolean habit = spells.count() >= RUNS_OF_A_HABIT && spells.meanNanos() >= NO_ACCIDENT_NANOS;
        boolean certain = holdNanos >= SECOND
                || Harm.recurs(scheduler, worst.victim)
                || (holdNanos >= NO_ACCIDENT_NANOS && (habit || Stacks.isBlockingCall(scheduler, Event.OTHER_WORK)));
        String culprit = Stacks.culprit(scheduler, Event.OTHER_WORK);
        String brief = culprit.equals(Event.OTHER_WORK) ? "Other work" : Names.brief(culprit);
        return new Finding(
                        NAME,
                        worst.matters() && certain ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, Event.OTHER_WORK),
                        holdNanos,
                        "%s holds up the timers of the event loop %s.".formatted(brief, Names.quoted(scheduler.name())),
                        "On %s, %s waited up to %s while the event loop ran I/O handlers or plain tasks.%s%s%s"
                                .formatted(
                                        Phrases.scheduler(scheduler),
                                        worst.victim.name(),
                                        Units.duration(holdNanos),
                                        Stacks.sentence(scheduler, Event.OTHER_WORK),
                                        Harm.howOften(scheduler, worst.victim),
                                        Phrases.sampled(scheduler)),
                        Stacks.offTheLoop(scheduler))
                .seen(Occasions.of(scheduler, Event.OTHER_WORK, Math.min(holdNanos, SLOW_NANOS)))
                .withStack(Stacks.frames(scheduler, Event.OTHER_WORK))
                .about(Stream.concat(Stream.of(culprit), holds.stream().map(hold -> hold.victim.name()))
                        .toList());
    }

    /** A fire that the report shows behind this task too, and that was clearly later than the longest hold. */
    private static Optional<LateFire> laterFire(SchedulerSummary scheduler, String blocker, long holdNanos) {
        return scheduler.figures().worstFires().stream()
                .filter(fire -> blocker.equals(fire.blockedBy()) && fire.skewNanos() > holdNanos + holdNanos / 4)
                .findFirst();
    }

    /**
     * Whether the task is quick but for an accident. Code that runs for the first time loads classes and is interpreted,
     * which on a busy machine takes some hundred milliseconds.
     */
    static boolean isOneOff(SchedulerSummary scheduler, String name) {
        TaskSummary task = scheduler.task(name).orElse(null);
        if (task == null || Stacks.isBlockingCall(scheduler, name)) {
            return false;
        }
        Distribution runs = task.ownRun();
        return TaskRuns.of(task).wasSlowOnlyAtFirst()
                || (runs.p50Nanos() < SLOW_NANOS && Stacks.isLoadingAClass(scheduler, name))
                || (runs.count() >= MANY_RUNS
                        && runs.p99Nanos() < SLOW_NANOS
                        && runs.countFrom(NO_ACCIDENT_NANOS) == 1);
    }

    /** The findings that would tell of this task's long runs. */
    static List<Finding.Key> causesFor(SchedulerSummary scheduler, String task) {
        return List.of(Phrases.key(NAME, scheduler, task), Phrases.key(TaskOverruns.NAME, scheduler, task));
    }

    /** A task that the sample missed is known by its long runs alone. */
    private static Distribution runs(TaskSummary task) {
        return task.ownRun().count() > 0 ? task.ownRun() : task.outsideSample().ownRun();
    }

    private static String describeRuns(TaskSummary task) {
        Distribution runs = task.run();
        String name = Names.brief(task.name());
        if (runs.count() == 0) {
            return runs.maxNanos() == 0 ? "" : " %s ran for up to %s.".formatted(name, Units.duration(runs.maxNanos()));
        }
        return runs.estimatedCount() == 1
                ? " %s ran once, for %s.".formatted(name, Units.duration(runs.maxNanos()))
                : " %s ran %s, for %s at the median and %s at most."
                        .formatted(
                                name,
                                Units.count(runs.estimatedCount(), "time"),
                                Units.duration(runs.p50Nanos()),
                                Units.duration(runs.maxNanos()));
    }

    private static String advice(SchedulerSummary scheduler, String blocker, String culprit) {
        if (blocker.startsWith("java.util.concurrent.CompletableFuture")) {
            return "A future that times out runs its dependent stages on the timer's thread. Attach %s with an Async method, such as exceptionallyAsync or whenCompleteAsync."
                    .formatted(culprit.equals(blocker) ? "the slow stage" : Names.brief(culprit));
        }
        Optional<String> threads = KindTraits.has(scheduler, Trait.LIKE_TIMER)
                ? Optional.of("give it a Timer of its own")
                : KindTraits.moreThreadsFor(scheduler);
        return "Have %s hand its work to another executor%s.%s"
                .formatted(
                        Names.brief(culprit),
                        threads.map(remedy -> ", or " + remedy).orElse(""),
                        scheduler.swappable() ? " No engine can start a timer on a busy thread." : "");
    }
}
