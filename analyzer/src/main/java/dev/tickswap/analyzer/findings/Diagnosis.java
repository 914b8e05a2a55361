package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.CpuWaits;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.skew.SkewBand;
import dev.tickswap.analyzer.findings.host.LateFromPauses;
import dev.tickswap.analyzer.findings.host.ProcessStalled;
import dev.tickswap.analyzer.findings.lateness.BlockedByTask;
import dev.tickswap.analyzer.findings.lateness.CoarseTick;
import dev.tickswap.analyzer.findings.lateness.QueueStalled;
import dev.tickswap.analyzer.findings.lateness.TaskOverruns;
import dev.tickswap.analyzer.findings.lateness.Unexplained;
import dev.tickswap.analyzer.findings.lateness.WorkerOverloaded;
import dev.tickswap.analyzer.findings.waste.CascadeHeavy;
import dev.tickswap.analyzer.findings.waste.QueueContention;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Setup;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The opening of a report: what is wrong, how late timers ran and behind what, and whether an engine would help. */
final class Diagnosis {
    private static final int HEADLINES = 3;
    private static final int FIRES_FOR_PERCENTILES = 10;

    // From about here a heap's cost per operation shows beside the JDK's own.
    private static final long DEEP_QUEUE = 10_000;
    private static final long BUSY_OPERATIONS_PER_SECOND = 10_000;

    /** From here on there is no all-clear. {@link HostOutlier} warns of no JVM whose p99 is less. */
    private static final long LATE_NANOS = 100 * Rule.MILLISECOND;

    /** The extent of these rules' findings is a wait. */
    private static final Set<String> OF_LATENESS = Set.of(
            Unexplained.NAME,
            Unexplained.NO_CPU,
            BlockedByTask.NAME,
            WorkerOverloaded.NAME,
            TaskOverruns.NAME,
            QueueStalled.NAME,
            CoarseTick.NAME,
            LateFromPauses.NAME,
            ProcessStalled.NAME);

    private Diagnosis() {}

    static List<String> of(Analysis analysis, List<Finding> findings) {
        Figures all = analysis.allKinds();
        if (analysis.schedulers().isEmpty()) {
            return List.of(
                    analysis.unseen().isEmpty()
                            ? "The agent ran, but saw no ScheduledThreadPoolExecutor or Timer, and no scheduler of a library that it knows."
                            : "The agent ran, but saw no ScheduledThreadPoolExecutor or Timer. The JVM has other timers, which are unseen.");
        }
        if (all.worstFires().isEmpty()) {
            return List.of(
                    verdict(analysis, findings),
                    all.inRecording().fired() == 0
                            ? "No timer fired in that time."
                            : all.estimated()
                                    ? "No fire is in the sample." + beyondSample(all)
                                            + " A recording with sample=1 would have the causes."
                                    : "No run of a task was recorded to its end, so there are no figures of skew.");
        }
        return List.of(
                verdict(analysis, findings),
                spread(all, analysis.schedulers().size() > 1 ? ", over all schedulers" : "") + " " + worst(analysis)
                        + beyondSample(all),
                engine(analysis, findings) + cost(analysis));
    }

    private static String verdict(Analysis analysis, List<Finding> findings) {
        Set<String> rules = new HashSet<>();
        String headlines = findings.stream()
                .filter(finding -> finding.severity() != Severity.INFO)
                .filter(finding -> rules.add(finding.rule()))
                .limit(HEADLINES)
                .map(Finding::headline)
                .collect(Collectors.joining(" "));
        boolean partial = !analysis.unseen().isEmpty();
        if (!headlines.isEmpty()) {
            return headlines + (partial ? " This covers only the timers that were seen." : "");
        }
        String limit = partial ? " among the timers that were seen; others are unseen." : ".";
        return lateness(analysis, findings)
                .map(headline -> headline + " Nothing else calls for action" + limit)
                .orElse("No finding calls for action" + limit);
    }

    /** What made timers really late, though too briefly or too seldom for a warning. */
    private static Optional<String> lateness(Analysis analysis, List<Finding> findings) {
        if (analysis.allKinds().skew().maxNanos() < LATE_NANOS) {
            return Optional.empty();
        }
        return findings.stream()
                .filter(finding -> OF_LATENESS.contains(finding.rule()) && finding.extent() >= LATE_NANOS)
                .max(Comparator.comparingLong(Finding::extent))
                .map(Finding::headline)
                .or(() -> analysis.schedulers().stream()
                        .filter(scheduler -> scheduler.figures().skew().p99Nanos() >= LATE_NANOS
                                && scheduler.figures().tail().causes().main() != Cause.TICK)
                        .findFirst()
                        .map(scheduler -> "The worst 1%% of the fires on %s ran %s late or more (%s)."
                                .formatted(
                                        Names.quoted(scheduler.name()),
                                        Units.duration(
                                                scheduler.figures().skew().p99Nanos()),
                                        scheduler.figures().tail().causes().shares())));
    }

    private static String spread(Figures overall, String where) {
        Distribution skew = overall.skew();
        if (skew.count() == 0) {
            return "The sample has no fire, but the long and the late ones were kept.";
        }
        if (skew.count() < FIRES_FOR_PERCENTILES) {
            return (overall.estimated() ? "The sample has " : "The recording has ") + Units.count(skew.count(), "fire")
                    + where + ".";
        }
        return "%s %s ran within %s of their deadlines, and 99%% within %s%s."
                .formatted(
                        overall.estimated()
                                ? "By a sample of " + Units.count(skew.count()) + ", half of the"
                                : "Half of the",
                        overall.estimated() ? "fires" : Units.count(skew.count(), "fire"),
                        Units.duration(skew.p50Nanos()),
                        Units.duration(skew.p99Nanos()),
                        where);
    }

    private static String worst(Analysis analysis) {
        LateFire fire = analysis.allKinds().worstFires().get(0);
        // From format 2 on, the latest fires are kept beside the sample.
        boolean ofSample =
                analysis.allKinds().estimated() && analysis.jvms().stream().anyMatch(Jvm::isFormat1);
        return "The worst%s was %s on %s%s: %s late, %s."
                .formatted(
                        ofSample ? " in the sample" : "",
                        Names.brief(fire.task()),
                        Names.quoted(fire.scheduler()),
                        analysis.jvms().size() > 1 ? " in " + fire.jvm() : "",
                        Units.duration(fire.skewNanos()),
                        Phrases.why(fire));
    }

    private static String beyondSample(Figures overall) {
        long inSampleNanos = overall.worstFires().stream()
                .mapToLong(LateFire::skewNanos)
                .max()
                .orElse(0);
        return overall.skew().maxNanos() > inSampleNanos
                ? " The worst of all ran " + Units.duration(overall.skew().maxNanos()) + " late."
                : "";
    }

    private static String engine(Analysis analysis, List<Finding> findings) {
        List<SchedulerSummary> swappable = analysis.schedulers().stream()
                .filter(SchedulerSummary::swappable)
                .toList();
        Figures figures = swappable.size() == analysis.schedulers().size()
                ? analysis.allKinds()
                : Figures.merge(
                        swappable.stream().map(SchedulerSummary::figures).toList());
        if (figures.worstFires().isEmpty()) {
            return "No engine would make these timers more punctual: an engine changes only executors and Timers.";
        }
        String reach = swappable.size() == analysis.schedulers().size()
                ? ""
                : "An engine changes only executors and Timers, which had %s of the timer traffic. "
                        .formatted(Units.percent(analysis.swappableShare(), 1));
        List<SchedulerSummary> late = Sums.top(
                swappable.stream()
                        .filter(one -> !one.figures().worstFires().isEmpty())
                        .toList(),
                one -> one.figures().skew().totalNanos(),
                swappable.size());
        String ofWhat = " of the skew on " + Names.quoted(late.get(0).name())
                + (late.size() > 1 ? " and " + Units.count(late.size() - 1L, "other") : "");
        return reach + punctuality(swappable, figures, findings, ofWhat);
    }

    private static String punctuality(
            List<SchedulerSummary> swappable, Figures figures, List<Finding> findings, String ofWhat) {
        if (findings.stream()
                .anyMatch(finding -> finding.severity() == Severity.CRITICAL
                        && finding.tasks().isEmpty())) {
            return "Another engine would not help: it cannot run a task for which there is no thread.";
        }
        boolean unsampled = figures.skew().count() == 0;
        Causes causes = unsampled
                ? figures.worstFires().stream().map(LateFire::causes).reduce(Causes.NONE, Causes::plus)
                : figures.causes();
        if (causes.totalNanos() == 0) {
            return "No timer was late, so no engine could be more punctual.";
        }
        Cause main = causes.main();
        String share = causes.share(main) + (unsampled ? " of the worst fires' skew" : ofWhat);
        String no = "Another engine would not make timers more punctual: " + share;
        String punctuality = switch (main) {
            case BUSY_WORKER -> no + " is waiting for a busy worker.";
            case PAUSE ->
                no
                        + (2 * causes.allocationStallNanos() > causes.pauseNanos()
                                ? " is waiting for the collector."
                                : " is JVM pauses.");
            case STALL -> no + " is time in which the whole process did not run.";
            case HAND_OFF -> no + " is waiting for the threads that jobs are handed to.";
            case CLOCK -> no + " is steps of the wall clock.";
            case CASCADE -> "The engine matters: " + share + " is cascades, which engine=heap does not have.";
            case TICK -> "The options matter: " + share + " is the rounding of wake=tick; wake=exact has none.";
            case WAKE_UP ->
                waitsBehindCallers(swappable, findings)
                        ? "The engine may matter: " + share + " is wake-up latency, and threads queue up for the lock"
                                + " that the worker needs too. On engine=wheel it does not wait in line behind them."
                        : "Another engine is unlikely to make timers more punctual: " + share
                                + " is wake-up latency, the time until the worker thread runs again."
                                + wakeUpRemedy(swappable, figures);
        };
        boolean badWheel = findings.stream().anyMatch(finding -> finding.rule().equals(CascadeHeavy.NAME));
        return punctuality + (badWheel ? " A wheel of another shape would do less work." : "");
    }

    /** Whether a contended executor with late timers is on the JDK's queue by choice. A Timer keeps its monitor anyway. */
    private static boolean waitsBehindCallers(List<SchedulerSummary> swappable, List<Finding> findings) {
        return swappable.stream()
                .filter(one -> QueueContention.wouldGainFromAnEngine(one)
                        && !one.figures().worstFires().isEmpty())
                .anyMatch(one -> findings.stream()
                        .anyMatch(finding -> finding.rule().equals(QueueContention.NAME)
                                && finding.scheduler().equals(one.name())));
    }

    /** Spinning hides the usual latency, but not a wait for a CPU. */
    private static String wakeUpRemedy(List<SchedulerSummary> swappable, Figures figures) {
        Setup busiest = swappable.get(0).setup();
        SkewBand tail = figures.tail();
        if (tail.fires() == 0 || tail.causes().wakeUpNanos() / tail.fires() >= 5 * Rule.MILLISECOND) {
            CpuWaits waits = CpuWaits.sum(swappable.stream()
                    .flatMap(scheduler -> scheduler.observed(CpuWaits.class).stream())
                    .toList());
            return switch (waits.explainsAll(tail.causes().wakeUpNanos())) {
                case YES ->
                    " By Linux's count, late workers waited %s for a CPU.".formatted(Units.duration(waits.waitNanos()));
                case NO -> " By Linux's count it did not lack a CPU, so it may have waited for the queue's lock.";
                case NOT_MEASURED ->
                    " Wake-ups of many milliseconds suggest that it was waiting for a CPU, or for the queue's lock.";
            };
        }
        if (busiest.engine().equals("jdk")) {
            // The JDK's queue does its own waiting, and a scheduler that fell back to it can have no other.
            return busiest.gotRequestedEngine() ? " engine=wheel,wake=spin trades CPU for less of it." : "";
        }
        return busiest.wake().equals("spin") ? "" : " wake=spin trades CPU for less of it.";
    }

    private static String cost(Analysis analysis) {
        double seconds =
                analysis.jvms().stream().mapToDouble(Jvm::durationNanos).sum() / Rule.SECOND;
        Optional<SchedulerSummary> deep = analysis.schedulers().stream()
                .filter(scheduler -> scheduler.swappable()
                        && !scheduler.setup().engine().endsWith("wheel")
                        && !scheduler.setup().requestedEngine().endsWith("wheel")
                        && scheduler.figures().queue().peak() >= DEEP_QUEUE
                        && scheduler.figures().inRecording().operations() >= BUSY_OPERATIONS_PER_SECOND * seconds)
                .findFirst();
        return deep.map(scheduler ->
                        " With up to %s timers queued on %s, a wheel may save CPU; tickswap replay measures that."
                                .formatted(
                                        Units.count(scheduler.figures().queue().peak()),
                                        Names.quoted(scheduler.name())))
                .orElse("");
    }
}
