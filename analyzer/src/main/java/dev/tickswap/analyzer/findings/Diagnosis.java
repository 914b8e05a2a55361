package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Cause;
import dev.tickswap.analyzer.analysis.Causes;
import dev.tickswap.analyzer.analysis.Distribution;
import dev.tickswap.analyzer.analysis.Figures;
import dev.tickswap.analyzer.analysis.Jvm;
import dev.tickswap.analyzer.analysis.LateFire;
import dev.tickswap.analyzer.analysis.SchedulerSummary;
import dev.tickswap.analyzer.analysis.SkewBand;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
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

    private Diagnosis() {}

    static List<String> of(Analysis analysis, List<Finding> findings) {
        Figures overall = analysis.overall();
        if (analysis.schedulers().isEmpty()) {
            return List.of(
                    "The agent ran, but saw no ScheduledThreadPoolExecutor or Timer. Timers that a library keeps by itself, as Netty and Kafka do, are not recorded.");
        }
        if (overall.worstFires().isEmpty()) {
            return List.of(
                    verdict(findings),
                    overall.inRecording().fired() == 0
                            ? "No timer fired during the recording."
                            : overall.estimated()
                                    ? "No fire is in the sample." + beyondSample(overall)
                                            + " A recording with sample=1 would have the causes."
                                    : "No run of a task was recorded to its end, so there are no figures of skew.");
        }
        return List.of(
                verdict(findings),
                spread(overall) + " " + worst(analysis) + beyondSample(overall),
                engine(analysis, findings) + cost(analysis));
    }

    private static String verdict(List<Finding> findings) {
        Set<String> rules = new HashSet<>();
        String headlines = findings.stream()
                .filter(finding -> finding.severity() != Severity.INFO)
                .filter(finding -> rules.add(finding.rule()))
                .limit(HEADLINES)
                .map(Finding::headline)
                .collect(Collectors.joining(" "));
        return headlines.isEmpty() ? "No finding calls for action." : headlines;
    }

    private static String spread(Figures overall) {
        Distribution skew = overall.skew();
        if (skew.count() < FIRES_FOR_PERCENTILES) {
            return (overall.estimated() ? "The sample has " : "The recording has ") + Units.count(skew.count(), "fire")
                    + ".";
        }
        return "%s %s ran within %s of their deadlines, and 99%% within %s."
                .formatted(
                        overall.estimated()
                                ? "By a sample of " + Units.count(skew.count()) + ", half of the"
                                : "Half of the",
                        overall.estimated() ? "fires" : Units.count(skew.count(), "fire"),
                        Units.duration(skew.p50Nanos()),
                        Units.duration(skew.p99Nanos()));
    }

    private static String worst(Analysis analysis) {
        LateFire fire = analysis.overall().worstFires().get(0);
        return "The worst%s was %s on %s%s: %s late, %s."
                .formatted(
                        analysis.overall().estimated() ? " in the sample" : "",
                        Names.brief(fire.task()),
                        Names.quoted(fire.scheduler()),
                        analysis.jvms().size() > 1 ? " at " + fire.host() : "",
                        Units.duration(fire.skewNanos()),
                        Evidence.why(fire));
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
        Causes causes = analysis.overall().causes();
        if (causes.totalNanos() == 0) {
            return "No timer was late, so no engine could be more punctual.";
        }
        Cause main = causes.main();
        String share = causes.share(main) + " of all skew";
        String no = "Another engine would not make timers more punctual: " + share;
        String punctuality = switch (main) {
            case BUSY_WORKER -> no + " is waiting for a busy worker.";
            case PAUSE -> no + " is JVM pauses.";
            case STALL -> no + " is time in which the whole process did not run.";
            case HAND_OFF -> no + " is waiting for the threads that jobs are handed to.";
            case CLOCK -> no + " is steps of the wall clock.";
            case CASCADE -> "The engine matters: " + share + " is cascades, which engine=heap does not have.";
            case TICK -> "The options matter: " + share + " is the rounding of wake=tick; wake=exact has none.";
            case WAKE_UP ->
                "Another engine is unlikely to make timers more punctual: " + share
                        + " is wake-up latency, the time until the worker thread runs again."
                        + wakeUpRemedy(analysis);
        };
        boolean badWheel = findings.stream().anyMatch(finding -> finding.rule().equals(CascadeHeavy.NAME));
        return punctuality + (badWheel ? " A wheel of another shape would do less work." : "");
    }

    /** Spinning hides the usual latency, but not a wait for a CPU. */
    private static String wakeUpRemedy(Analysis analysis) {
        SkewBand tail = analysis.overall().tail();
        if (tail.causes().wakeUpNanos() / tail.fires() >= 5 * Rule.MILLISECOND) {
            return " Wake-ups of many milliseconds suggest that it was waiting for a CPU, or for the queue's lock.";
        }
        return analysis.schedulers().get(0).setup().wake().equals("spin")
                ? ""
                : " wake=spin trades CPU for less of it.";
    }

    private static String cost(Analysis analysis) {
        double seconds =
                analysis.jvms().stream().mapToDouble(Jvm::durationNanos).sum() / Rule.SECOND;
        Optional<SchedulerSummary> deep = analysis.schedulers().stream()
                .filter(scheduler -> !scheduler.setup().engine().endsWith("wheel")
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
