package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.queue.CallCosts;
import dev.tickswap.analyzer.analysis.queue.Cascades;
import dev.tickswap.analyzer.analysis.queue.QueueDepth;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Sample;
import dev.tickswap.core.event.Totals;

/** The figures of a scheduler, or of all together, as labelled lines. */
final class FiguresText {
    static final String INDENT = "  ";

    private FiguresText() {}

    /** {@code current} is false for an engine that was left, whose queue has no end. */
    static String render(Figures figures, boolean current) {
        StringBuilder out = new StringBuilder(line("Timers", totals(figures.totals())));
        if (figures.beforeRecording().operations() > 0) {
            out.append(line("", "of which before the recording: " + totals(figures.beforeRecording())));
        }
        if (figures.estimated()) {
            out.append(line(
                    "Sample",
                    (figures.sample() == Sample.NONE
                                    ? "at times no timer"
                                    : "1 timer in " + Units.count(figures.sample()))
                            + "; " + Cells.ABOUT + " marks an estimate" + besideSample(figures)));
        }
        out.append(line("Queue", queue(figures.queue(), current)));
        Distribution skew = figures.skew();
        if (skew.maxNanos() > 0 || skew.count() > 0) {
            out.append(line("Skew", spread(skew, Units.duration(skew.maxNanos()))));
        }
        if (figures.causes().totalNanos() > 0) {
            out.append(line(
                    "Causes",
                    (figures.estimated() ? Cells.ABOUT + " " : "")
                            + figures.causes().shares()));
        }
        Distribution run = figures.run();
        if (run.count() > 0 || run.maxNanos() > 0) {
            out.append(line("Run time", spread(run, Cells.max(run, true).text())));
        }
        if (figures.callCost().calls() > 0) {
            out.append(line("Call cost", calls(figures.callCost())));
        }
        if (figures.cascade().count() > 0) {
            out.append(cascades(figures.cascade(), figures.movesPerTimer()));
        }
        return out.toString();
    }

    static String line(String label, String text) {
        return Terminal.paragraph(INDENT + "%-10s".formatted(label), text);
    }

    private static String besideSample(Figures figures) {
        long fires = figures.outsideSample().fires();
        return fires == 0 ? "" : "; also " + Units.count(fires, "long, late or failed fire");
    }

    private static String calls(CallCosts costs) {
        return Units.duration(costs.perCallNanos()) + " a call" + call("schedule", costs.schedule())
                + call("cancel", costs.cancel()) + "; "
                + Units.count(costs.all().count()) + " timed";
    }

    private static String call(String name, Distribution cost) {
        return cost.count() == 0
                ? ""
                : "; %s p50 %s, p99 %s"
                        .formatted(name, Units.duration(cost.p50Nanos()), Units.duration(cost.p99Nanos()));
    }

    private static String totals(Totals totals) {
        return "%s added, %s fired, %s cancelled"
                        .formatted(
                                Units.count(totals.added()),
                                Units.count(totals.fired()),
                                Units.count(totals.cancelled()))
                + (totals.failed() > 0 ? ", " + Units.count(totals.failed()) + " failed" : "")
                + (totals.rejected() > 0 ? ", " + Units.count(totals.rejected()) + " rejected" : "");
    }

    private static String queue(QueueDepth queue, boolean current) {
        return "peak depth " + Units.count(queue.peak())
                + (current ? ", " + Units.count(queue.last()) + " at the end" : "")
                + (queue.peakCancelled() > 0
                        ? "; up to " + Units.count(queue.peakCancelled()) + " cancelled but still queued"
                        : "");
    }

    private static String spread(Distribution values, String max) {
        return "p50 %s, p99 %s, p99.9 %s, max %s"
                .formatted(
                        Cells.estimate(values, Distribution::p50Nanos).text(),
                        Cells.estimate(values, Distribution::p99Nanos).text(),
                        Cells.estimate(values, Distribution::p999Nanos).text(),
                        max);
    }

    private static String cascades(Cascades cascades, double movesPerTimer) {
        StringBuilder out = new StringBuilder(line(
                "Cascades",
                "%s moved %s in %s; moves per timer %s"
                        .formatted(
                                Units.count(cascades.count(), "cascade"),
                                Units.count(cascades.moved(), "timer"),
                                Units.duration(cascades.totalNanos()),
                                Units.decimal(movesPerTimer))));
        out.append(line(
                "",
                "each: "
                        + spread(cascades.time(), Units.duration(cascades.time().maxNanos())) + "; at most "
                        + Units.count(cascades.maxMoved(), "timer")));
        for (Cascades.Level level : cascades.levels()) {
            out.append(line(
                    "",
                    "from level %d: %s moved %s in %s"
                            .formatted(
                                    level.level(),
                                    Units.count(level.count(), "cascade"),
                                    Units.count(level.moved(), "timer"),
                                    Units.duration(level.totalNanos()))));
        }
        return out.toString();
    }
}
