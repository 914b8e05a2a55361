package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Analyzer;
import dev.tickswap.analyzer.analysis.Figures;
import dev.tickswap.analyzer.analysis.Jvm;
import dev.tickswap.analyzer.analysis.SchedulerSummary;
import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.recording.Setup;
import dev.tickswap.analyzer.recording.Totals;
import dev.tickswap.analyzer.text.Units;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/** Reduces the recordings of one run to a {@link Run}. */
public final class RunReader {
    private RunReader() {}

    /**
     * Reads one recording for each of the run's JVMs, leaving out the first {@code warmup} of each.
     *
     * @param progress told how many more bytes have been read
     * @throws UnusableInputException if one cannot be read, or none outlasts the warm-up
     */
    public static Run read(List<Recording> recordings, Duration warmup, LongConsumer progress) {
        List<Analysis> jvms = recordings.stream()
                .filter(recording -> recording.durationNanos() > warmup.toNanos())
                .map(recording -> Analyzer.analyze(recording, warmup, progress))
                .toList();
        if (jvms.isEmpty()) {
            throw new UnusableInputException(recordings.get(0).source() + " ends after "
                    + Units.duration(recordings.get(0).durationNanos()) + ", within the warm-up");
        }
        // A start script's "java -version" is no part of the application.
        List<Analysis> withTimers =
                jvms.stream().filter(jvm -> !jvm.schedulers().isEmpty()).toList();
        Analysis analysis = Analysis.merge(withTimers.isEmpty() ? jvms : withTimers);
        Figures overall = analysis.overall();
        Map<Metric, Long> figures = metrics(overall);
        if (analysis.cpuNanos() > 0) {
            figures.put(Metric.CPU, analysis.cpuNanos());
        }
        // No pause is a figure only if the collector's events were on.
        if (analysis.pauses().gcCount() > 0 || !known(analysis, Jvm::collector).isEmpty()) {
            figures.put(Metric.GC_PAUSE, analysis.pauses().gcNanos());
        }
        Totals totals = overall.inRecording();
        Run.Work work = new Run.Work(
                totals.added(),
                totals.fired(),
                totals.cancelled(),
                overall.cascade().count(),
                overall.cascade().moved(),
                analysis.durationNanos());
        return new Run(figures, sites(analysis), overall.skew(), work, conditions(analysis), analysis.warnings());
    }

    private static Map<Metric, Long> metrics(Figures figures) {
        Map<Metric, Long> metrics = new EnumMap<>(Metric.class);
        if (figures.skew().count() > 0) {
            metrics.put(Metric.SKEW_P50, figures.skew().p50Nanos());
            metrics.put(Metric.SKEW_P99, figures.skew().p99Nanos());
            metrics.put(Metric.SKEW_MAX, figures.skew().maxNanos());
        }
        metrics.put(Metric.CASCADE_TOTAL, figures.cascade().totalNanos());
        metrics.put(Metric.QUEUE_PEAK, figures.queue().peak());
        metrics.put(Metric.WAKEUPS, figures.inRecording().wakeups());
        return metrics;
    }

    private static Map<String, Run.Site> sites(Analysis analysis) {
        Map<String, Run.Site> sites = new HashMap<>();
        analysis.schedulers().stream()
                .collect(Collectors.groupingBy(SchedulerSummary::createdAt))
                .forEach((createdAt, schedulers) -> {
                    Figures figures = Figures.merge(
                            schedulers.stream().map(SchedulerSummary::figures).toList());
                    String name = schedulers.get(0).name()
                            + (schedulers.size() > 1 ? " and " + (schedulers.size() - 1) + " more" : "");
                    sites.put(
                            createdAt,
                            new Run.Site(
                                    name,
                                    metrics(figures),
                                    figures.inRecording().operations()));
                });
        return sites;
    }

    private static Run.Conditions conditions(Analysis analysis) {
        return new Run.Conditions(
                known(analysis, jvm -> jvm.label() + " " + jvm.start()),
                known(analysis, Jvm::options),
                known(analysis, Jvm::javaVersion),
                known(analysis, Jvm::collector),
                Set.of("sample=" + analysis.overall().sample()),
                analysis.schedulers().stream()
                        .filter(scheduler -> !scheduler.setup().gotRequestedEngine())
                        .map(RunReader::fallback)
                        .collect(Collectors.toSet()));
    }

    private static String fallback(SchedulerSummary scheduler) {
        Setup setup = scheduler.setup();
        return scheduler.name() + " got " + setup.engine() + " instead of " + setup.requestedEngine() + " ("
                + Objects.requireNonNullElse(setup.engineReason(), "no reason recorded") + ")";
    }

    private static Set<String> known(Analysis analysis, Function<Jvm, String> fact) {
        return analysis.jvms().stream()
                .map(fact)
                .filter(value -> !value.equals(Event.UNKNOWN))
                .collect(Collectors.toSet());
    }
}
