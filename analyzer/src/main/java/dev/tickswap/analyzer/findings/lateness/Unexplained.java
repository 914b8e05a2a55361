package dev.tickswap.analyzer.findings.lateness;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Occasions;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.CpuWaits;
import dev.tickswap.analyzer.analysis.skew.CpuWaits.Answer;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.KindTraits.Trait;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.waste.QueueContention;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Timers are late, and no rule says why, unless it is their workers' waits for a CPU. Unlike a {@link Rule}, it needs the other findings. */
public final class Unexplained {
    public static final String NAME = "unexplained-lateness";
    public static final String NO_CPU = "waiting-for-cpu";
    public static final String MORE_CPU =
            "Give the JVM more CPUs or a higher priority, or find what keeps them busy with top -H. No engine can run a thread sooner.";

    private static final long NOTABLE_NANOS = 250 * Rule.MILLISECOND;
    private static final long SERIOUS_NANOS = Rule.SECOND;

    // Of the median skew, which the odd wait for a CPU does not move.
    private static final long NOTABLE_MEDIAN_NANOS = 20 * Rule.MILLISECOND;
    private static final long SERIOUS_MEDIAN_NANOS = 50 * Rule.MILLISECOND;
    private static final int FIRES_FOR_A_MEDIAN = 20;

    private static final Set<String> OF_IDLE_WORKERS = Set.of(QueueStalled.NAME, QueueContention.NAME);
    private static final Set<String> OF_BUSY_WORKERS =
            Set.of(BlockedByTask.NAME, WorkerOverloaded.NAME, TaskOverruns.NAME, StuckTask.NAME);

    private Unexplained() {}

    /** {@code findings} are those of the rules, for the same JVM. */
    public static Stream<Finding> check(Analysis jvm, List<Finding> findings) {
        return jvm.schedulers().stream().flatMap(scheduler -> {
            List<Finding> own = findings.stream()
                    .filter(finding -> finding.subject().startsWith(Phrases.subject(scheduler, "")))
                    .toList();
            return Stream.of(worstFire(scheduler, own), median(scheduler, own), beyondSample(scheduler, own))
                    .flatMap(Optional::stream)
                    .max(Comparator.comparing(Finding::severity).thenComparingLong(Finding::extent))
                    .stream();
        });
    }

    private static Optional<Finding> worstFire(SchedulerSummary scheduler, List<Finding> own) {
        return scheduler.figures().worstFires().stream()
                .filter(fire -> unexplainedNanos(fire, own) >= NOTABLE_NANOS)
                .max(Comparator.comparingLong(fire -> unexplainedNanos(fire, own)))
                .map(fire -> finding(
                                scheduler,
                                unexplainedNanos(fire, own),
                                unexplainedNanos(fire, own) >= SERIOUS_NANOS,
                                "%s ran %s late"
                                        .formatted(
                                                Phrases.task(scheduler, fire.task()), Units.duration(fire.skewNanos())),
                                fire.causes(),
                                fire.causes().main() == Cause.WAKE_UP
                                        ? cpuWaits(scheduler)
                                                .explainsOne(fire.causes().wakeUpNanos())
                                        : Answer.NOT_MEASURED)
                        .about(List.of(fire.task())));
    }

    private static long unexplainedNanos(LateFire fire, List<Finding> own) {
        long idleNanos = idleNanos(fire.causes());
        long busyNanos = fire.causes().busyWorkerNanos();
        return Math.max(
                explains(own, OF_IDLE_WORKERS, idleNanos) ? 0 : idleNanos,
                busyNanos < SERIOUS_NANOS || explains(own, OF_BUSY_WORKERS, busyNanos) ? 0 : busyNanos);
    }

    private static Optional<Finding> median(SchedulerSummary scheduler, List<Finding> own) {
        Figures figures = scheduler.figures();
        long medianNanos = figures.skew().p50Nanos();
        if (figures.skew().count() < FIRES_FOR_A_MEDIAN
                || medianNanos < NOTABLE_MEDIAN_NANOS
                || idleNanos(figures.causes()) <= figures.causes().totalNanos() / 2
                || explains(own, OF_IDLE_WORKERS, medianNanos)) {
            return Optional.empty();
        }
        TaskSummary commonest = Collections.max(scheduler.tasks(), Comparator.comparingLong(TaskSummary::fired));
        return Optional.of(finding(
                scheduler,
                medianNanos,
                medianNanos >= SERIOUS_MEDIAN_NANOS,
                "half of the fires, mostly of %s, ran %s late or more"
                        .formatted(commonest.name(), Units.duration(medianNanos)),
                figures.causes(),
                cpuWaits(scheduler).explainsAll(idleNanos(figures.causes()))));
    }

    /** The greatest skew is exact, even if its fire was not recorded. */
    private static Optional<Finding> beyondSample(SchedulerSummary scheduler, List<Finding> own) {
        long maxNanos = scheduler.figures().skew().maxNanos();
        if (maxNanos < SERIOUS_NANOS
                || scheduler.figures().worstFires().stream().anyMatch(fire -> fire.skewNanos() >= maxNanos / 2)
                || explains(own, OF_IDLE_WORKERS, maxNanos)
                || explains(own, OF_BUSY_WORKERS, maxNanos)) {
            return Optional.empty();
        }
        return Optional.of(finding(
                scheduler,
                maxNanos,
                true,
                "a timer that was not sampled ran " + Units.duration(maxNanos) + " late",
                Causes.NONE,
                cpuWaits(scheduler).explainsOne(maxNanos)));
    }

    private static long idleNanos(Causes causes) {
        return causes.wakeUpNanos() + causes.handOffNanos();
    }

    /** The extent of each of these rules' findings is a wait. */
    private static boolean explains(List<Finding> own, Set<String> rules, long waitNanos) {
        return own.stream()
                .filter(finding -> rules.contains(finding.rule()))
                .anyMatch(finding -> finding.severity() != Severity.INFO || finding.extent() >= waitNanos / 3);
    }

    static CpuWaits cpuWaits(SchedulerSummary scheduler) {
        return CpuWaits.sum(scheduler.observed(CpuWaits.class));
    }

    private static Finding finding(
            SchedulerSummary scheduler, long nanos, boolean serious, String what, Causes causes, Answer noCpu) {
        boolean ofCpu = noCpu == Answer.YES;
        String name = Names.quoted(scheduler.name());
        String why = ofCpu
                ? "By Linux's count, its late workers were ready to run and had no CPU for %s in all."
                        .formatted(Units.duration(cpuWaits(scheduler).waitNanos()))
                : "That is unexplained: no rule accounts for it%s."
                        .formatted(causes.totalNanos() == 0 ? "" : " (" + causes.shares() + ")");
        return new Finding(
                        ofCpu ? NO_CPU : NAME,
                        serious ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, ""),
                        nanos,
                        ofCpu
                                ? "Timers on %s were %s late, waiting for a CPU.".formatted(name, Units.duration(nanos))
                                : "Lateness of %s on %s is unexplained.".formatted(Units.duration(nanos), name),
                        "On %s, %s. %s".formatted(Phrases.scheduler(scheduler), what, why),
                        ofCpu ? MORE_CPU : advice(scheduler, causes, noCpu))
                .seen(Occasions.of(scheduler, causes.main(), nanos / 2));
    }

    private static String advice(SchedulerSummary scheduler, Causes causes, Answer noCpu) {
        if (causes.totalNanos() == 0) {
            return "Record again with sample=1, which keeps every fire with its causes.";
        }
        return switch (causes.main()) {
            case HAND_OFF -> "Look at the executor to which the scheduler hands its jobs: it had no thread free.";
            case BUSY_WORKER -> "Look at what else was due then, with tickswap export.";
            default ->
                KindTraits.has(scheduler, Trait.EVENT_LOOP)
                        ? "Look for a slow handler or task on the event loop: its timers run only between those."
                        : (noCpu == Answer.NO
                                        ? "By Linux's count the worker did not lack a CPU. Check the host for swapping, and a virtual machine for stolen time."
                                        : "The worker's waits for a CPU were not measured. Check the host's load, and for swapping.")
                                + " Record with record=FILE or report --pid, which include every pause of the JVM.";
        };
    }
}
