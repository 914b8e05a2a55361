package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.SkewBand;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Chart;
import dev.tickswap.analyzer.html.Chart.Series;
import dev.tickswap.analyzer.table.Hue;
import dev.tickswap.analyzer.table.Share;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The charts of a report's skew and of its causes. */
final class ReportCharts {
    /** More schedulers or tasks than these crowd a chart; the tables have the rest. */
    private static final int MOST_DRAWN = 5;

    private ReportCharts() {}

    static List<Block> skew(Analysis analysis) {
        Figures all = analysis.allKinds();
        Chart overTime = new TimeCharts(analysis).skew();
        if (all.skew().count() == 0) {
            return all.worstFires().isEmpty()
                    ? List.of(new Block.Notes(List.of("The recording holds no fire, so there is no skew to draw.")))
                    : List.of(overTime);
        }
        List<Entry> latest = analysis.schedulers().stream()
                .sorted(Comparator.comparingLong(
                        scheduler -> -scheduler.figures().skew().p99Nanos()))
                .flatMap(Entry::of)
                .filter(entry -> entry.figures().skew().count() > 0)
                .limit(MOST_DRAWN)
                .toList();
        List<Entry> apart = latest.size() > 1 ? latest : List.of();
        List<Block.Whole> parts = latest.size() == 1
                ? causesByTask(latest.get(0).summary())
                : apart.stream()
                        .map(entry -> whole(entry.label(), entry.figures().causes()))
                        .toList();
        return List.of(overTime, percentiles(all, apart), causes(all, parts));
    }

    /** The causes that had a part, always in one order so that bars can be read against each other. */
    static List<Share> shares(Causes causes) {
        return Stream.of(Cause.values())
                .filter(cause -> causes.nanos(cause) > 0)
                .map(cause -> new Share(
                        new Share.Kind(cause.label(), hue(cause)),
                        (double) causes.nanos(cause) / causes.totalNanos(),
                        Units.duration(causes.nanos(cause))))
                .toList();
    }

    static Hue hue(Cause cause) {
        return switch (cause) {
            case CLOCK -> Hue.YELLOW;
            case PAUSE -> Hue.RED;
            case BUSY_WORKER -> Hue.ORANGE;
            case CASCADE -> Hue.PURPLE;
            case TICK -> Hue.TEAL;
            case STALL -> Hue.PINK;
            case HAND_OFF -> Hue.GREEN;
            case WAKE_UP -> Hue.GREY;
        };
    }

    private static Chart percentiles(Figures overall, List<Entry> apart) {
        List<Series> curves = new ArrayList<>(List.of(Curves.of("all fires", Hue.BLUE, overall.skew())));
        for (Entry entry : apart) {
            curves.add(Curves.of(
                    entry.label(), Hue.nth(curves.size()), entry.figures().skew()));
        }
        String caption = (overall.estimated() ? "Estimated from " : "Of ")
                + Units.count(overall.skew().count(), "recorded fire")
                + (apart.isEmpty() ? "." : ", with the schedulers whose p99 is worst.");
        return Chart.ofPercentiles("Skew by percentile", caption, curves);
    }

    private static Block causes(Figures overall, List<Block.Whole> parts) {
        SkewBand tail = overall.tail();
        List<Block.Whole> wholes = new ArrayList<>(List.of(
                whole("All fires", overall.causes()),
                whole("The worst " + Units.count(tail.fires(), "fire"), tail.causes())));
        wholes.addAll(parts);
        return new Block.Shares(overall.estimated() ? "Causes of skew (estimated)" : "Causes of skew", wholes);
    }

    private static List<Block.Whole> causesByTask(SchedulerSummary scheduler) {
        List<Block.Whole> tasks = scheduler.tasks().stream()
                .filter(task -> task.causes().totalNanos() > 0)
                .sorted(Comparator.comparingLong(task -> -task.causes().totalNanos()))
                .limit(MOST_DRAWN)
                .map(task -> whole(Names.brief(task.name()), task.causes()))
                .toList();
        return tasks.size() > 1 ? tasks : List.of();
    }

    private static Block.Whole whole(String label, Causes causes) {
        return new Block.Whole(label, Units.duration(causes.totalNanos()) + " late in all", shares(causes));
    }
}
