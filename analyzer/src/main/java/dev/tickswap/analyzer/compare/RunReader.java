package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Analyzer;
import dev.tickswap.analyzer.analysis.Builds;
import dev.tickswap.analyzer.analysis.Renaming;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;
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
import java.util.stream.Stream;

/** Reduces the recordings of one run to a {@link Run}. */
public final class RunReader {
    private RunReader() {}

    /**
     * Reads one recording for each of the run's JVMs, leaving out the first {@code warmup} of each.
     *
     * @param builds shared by the runs that are to be compared, so that their sites match across builds
     * @param progress told how many more bytes have been read
     * @throws UnusableInputException if one cannot be read, or none outlasts the warm-up
     */
    public static Run read(List<Recording> recordings, Duration warmup, Builds builds, LongConsumer progress) {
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
        Builds own = new Builds();
        Analysis analysis = Analysis.merge(Sums.each(
                withTimers.isEmpty() ? jvms : withTimers, jvm -> own.match(jvm).of(jvm)));
        Figures overall = analysis.overall();
        Map<String, Run.Site> sites = sites(analysis, builds.match(analysis));
        // With no queue, a depth of 0 would be no figure but the lack of one.
        Map<Metric, Long> figures = sites.isEmpty() ? new EnumMap<>(Metric.class) : metrics(overall);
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
                analysis.durationNanos(),
                analysis.allKinds().inRecording().operations() - totals.operations());
        return new Run(figures, sites, overall.skew(), work, conditions(analysis), analysis.warnings(), Run.ALONE);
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
        if (figures.callCost().calls() > 0) {
            metrics.put(Metric.CALL_COST, figures.callCost().perCallNanos());
        }
        return metrics;
    }

    private static Map<String, Run.Site> sites(Analysis analysis, Renaming renaming) {
        Map<String, Run.Site> sites = new HashMap<>();
        swappable(analysis).collect(Collectors.groupingBy(RunReader::siteKey)).forEach((key, schedulers) -> {
            Figures figures = Figures.merge(
                    schedulers.stream().map(SchedulerSummary::figures).toList());
            SchedulerSummary first = schedulers.get(0);
            String name = first.name() + (schedulers.size() > 1 ? " and " + (schedulers.size() - 1) + " more" : "");
            Totals totals = figures.inRecording();
            sites.put(
                    renaming.of(key),
                    new Run.Site(
                            name,
                            first.createdAt(),
                            metrics(figures),
                            totals.operations(),
                            totals.added() + totals.cancelled()));
        });
        return sites;
    }

    /** Where a scheduler older than the agent was created is not known, so its name has to do. */
    private static String siteKey(SchedulerSummary scheduler) {
        return scheduler.createdAt().equals(Event.UNKNOWN) ? Names.quoted(scheduler.name()) : scheduler.createdAt();
    }

    private static Stream<SchedulerSummary> swappable(Analysis analysis) {
        return analysis.schedulers().stream().filter(SchedulerSummary::swappable);
    }

    /** How far the agent thins differs from run to run, so it is not part of the conditions. */
    private static String sampling(Analysis analysis) {
        int weight = analysis.overall().sample();
        boolean byOption = weight == 1
                || swappable(analysis)
                        .flatMap(scheduler -> scheduler.engines().stream())
                        .anyMatch(engine -> engine.setup().sample() == weight);
        return byOption ? "sample=" + weight : "thinned";
    }

    private static Run.Conditions conditions(Analysis analysis) {
        return new Run.Conditions(
                known(analysis, jvm -> jvm.label() + " " + jvm.start()),
                known(analysis, Jvm::options),
                known(analysis, Jvm::javaVersion),
                known(analysis, Jvm::collector),
                Set.of(sampling(analysis)),
                swappable(analysis)
                        .filter(scheduler -> !scheduler.setup().gotRequestedEngine())
                        .map(RunReader::fallback)
                        .collect(Collectors.toSet()),
                swappable(analysis)
                        .filter(scheduler -> scheduler.setup().gotRequestedEngine()
                                && scheduler.engines().size() > 1)
                        .map(RunReader::swaps)
                        .collect(Collectors.toSet()),
                analysis.unseen().stream().map(unseen -> unseen.name()).collect(Collectors.toSet()));
    }

    private static String swaps(SchedulerSummary scheduler) {
        return scheduler.name() + " was on "
                + scheduler.engines().stream()
                        .map(entry -> entry.setup().engine())
                        .collect(Collectors.joining(", then "));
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
