package dev.tickswap.analyzer.findings.lateness;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Occasions;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.SkewBand;
import dev.tickswap.analyzer.analysis.task.LateSpells;
import dev.tickswap.analyzer.analysis.task.Period;
import dev.tickswap.analyzer.analysis.task.TaskRuns;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Harm;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.Stacks;
import dev.tickswap.analyzer.findings.host.ProcessStalled;
import dev.tickswap.analyzer.findings.waste.PeriodicDuplicates;
import dev.tickswap.analyzer.findings.waste.RearmStorm;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** More work comes due than the workers get through, though no single run is long enough to take the blame. */
public final class WorkerOverloaded extends Rule.PerScheduler {
    public static final String NAME = "worker-overloaded";

    // Of waiting for a worker, per fire in the tail.
    private static final long NOTABLE_NANOS = 250 * MILLISECOND;
    private static final long SERIOUS_NANOS = SECOND;

    /** What the backlog is made of, and so what to do. */
    private record Account(String headline, String work, String advice) {}

    public WorkerOverloaded() {
        super(NAME, EventGroup.FIRES);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        SkewBand tail = Phrases.tail(scheduler);
        long waitNanos = tail.causes().busyWorkerNanos() / Math.max(1, tail.fires());
        long longestHoldNanos = scheduler.tasks().stream()
                .mapToLong(TaskSummary::longestHoldNanos)
                .max()
                .orElse(0);
        Optional<TaskSummary> harmed = scheduler.tasks().stream()
                .filter(task -> Harm.recurs(scheduler, task) && isWork(scheduler, LateSpells.of(task)))
                .findFirst();
        if (waitNanos < (harmed.isPresent() ? LateSpells.LEAST_NANOS : NOTABLE_NANOS)
                || longestHoldNanos >= waitNanos / 2) {
            return Stream.empty();
        }
        TaskSummary heaviest = Collections.max(
                scheduler.tasks(), Comparator.comparingLong(task -> runs(task).totalNanos()));
        boolean overruns = TaskOverruns.overran(scheduler, heaviest)
                && TaskRuns.of(heaviest).excessNanos() >= waitNanos / 2;
        if (overruns
                && scheduler.tasks().stream()
                                .filter(task -> task.skew().maxNanos() >= NOTABLE_NANOS)
                                .count()
                        == 1) {
            // It waits only for its own runs, which no number of threads would start sooner.
            return Stream.empty();
        }
        List<Finding.Key> causes = new ArrayList<>(List.of(new Finding.Key(PeriodicDuplicates.NAME, heaviest.name())));
        causes.add(Phrases.key(RearmStorm.NAME, scheduler, heaviest.name()));
        if (overruns) {
            causes.add(Phrases.key(TaskOverruns.NAME, scheduler, heaviest.name()));
        }
        if (tail.causes().stallNanos() > tail.causes().busyWorkerNanos()) {
            causes.add(new Finding.Key(ProcessStalled.NAME, ""));
        }
        Account account = account(scheduler, heaviest);
        return Stream.of(new Finding(
                        name(),
                        waitNanos >= SERIOUS_NANOS || harmed.isPresent() ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, ""),
                        waitNanos,
                        account.headline,
                        "The worst %s on %s waited %s each behind a backlog of other runs. %s%s%s"
                                .formatted(
                                        Units.count(tail.fires(), "fire"),
                                        Phrases.scheduler(scheduler),
                                        Units.duration(waitNanos),
                                        account.work,
                                        Harm.howOften(scheduler, harmed.orElse(heaviest)),
                                        Phrases.sampled(scheduler)),
                        account.advice)
                .seen(Occasions.of(scheduler, Cause.BUSY_WORKER, waitNanos / 4))
                .followingFrom(causes));
    }

    /** A worker that waits for a CPU between short runs also has a backlog, but its runs add up to little of that. */
    private static boolean isWork(SchedulerSummary scheduler, LateSpells spells) {
        return isBehindOtherWork(scheduler)
                || Sums.sum(scheduler.tasks(), task -> runs(task).totalNanos()) >= spells.totalNanos() / 2;
    }

    private static boolean isBehindOtherWork(SchedulerSummary scheduler) {
        return scheduler.figures().worstFires().stream()
                .limit(1)
                .anyMatch(fire -> Event.OTHER_WORK.equals(fire.blockedBy()));
    }

    private static Account account(SchedulerSummary scheduler, TaskSummary heaviest) {
        String headline = Names.quoted(scheduler.name()) + " has more work than its threads can do in time.";
        if (isBehindOtherWork(scheduler)) {
            return new Account(
                    headline,
                    "Those are the event loop's I/O handlers and plain tasks."
                            + Stacks.sentence(scheduler, Event.OTHER_WORK),
                    Stacks.offTheLoop(scheduler));
        }
        String work = "Most of the work is %s: %s of %s at the median, %s in all."
                .formatted(
                        Phrases.task(scheduler, heaviest.name()),
                        Units.count(runs(heaviest).estimatedCount(), "run"),
                        Units.duration(runs(heaviest).p50Nanos()),
                        Units.duration(runs(heaviest).totalNanos()));
        Optional<String> threads = KindTraits.moreThreadsFor(scheduler);
        Period period = heaviest.period();
        String task = Names.brief(heaviest.name());
        if (period != null && isHerd(LateSpells.of(heaviest), period)) {
            return new Account(
                    "The timers of %s on %s all fall due at once.".formatted(task, Names.quoted(scheduler.name())),
                    work
                            + " Its timers share one phase: they all fall due at once every %s, with no backlog in between."
                                    .formatted(Units.duration(period.askedNanos())),
                    "Spread the deadlines out: give each %s a random first delay of up to its period.".formatted(task));
        }
        String first = Harm.hasDelays(scheduler)
                ? "Spread the deadlines out, %shave the tasks hand their work to another executor"
                        .formatted(threads.isPresent() ? "" : "or ")
                : "No task here has a delay. Submit them more slowly";
        return new Account(
                headline, work, first + threads.map(more -> ", or " + more).orElse("") + ".");
    }

    /** The backlog comes again, and is gone before the next period. */
    private static boolean isHerd(LateSpells spells, Period period) {
        return spells.count() > 1 && spells.meanNanos() < period.askedNanos();
    }

    /** A task that the sample missed is known by its late runs alone. */
    private static Distribution runs(TaskSummary task) {
        return task.run().count() > 0 ? task.run() : task.outsideSample().ownRun();
    }
}
