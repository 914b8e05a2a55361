package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.queue.EngineChange;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.html.Chart;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.List;
import java.util.stream.Collectors;

/** What the charts of a report say about one step of its time line. */
final class StepNotes {
    /**
     * A fire tells when its worker became free, but not where in the wait the longest run lay. That run is drawn only
     * if it took this share of the worker's time, which leaves it hardly any room to lie elsewhere.
     */
    private static final double ONE_RUN = 0.9;

    /** One swap can move hundreds of schedulers. The table of changes has them all. */
    private static final int CHANGES_NAMED = 3;

    private final boolean fleet;
    private final boolean severalSchedulers;

    StepNotes(Analysis analysis) {
        this.fleet = analysis.jvms().size() > 1;
        this.severalSchedulers = analysis.schedulers().size() > 1;
    }

    /** The step's worst fire, which is at {@code axisNanos} on the chart, and the run that held it up if one did. */
    Chart.Note of(int step, LateFire fire, long axisNanos) {
        Causes causes = fire.causes();
        String task = Names.brief(fire.task());
        String late = Units.duration(fire.skewNanos()) + " late";
        String where = " on " + scheduler(fire.scheduler(), fire.jvm());
        String label = task + (fleet ? " in " + fire.jvm() : "") + ", " + late;
        String text = task + where + " ran " + late + (fleet ? " at " + Clock.time(fire.timeNanos()) : "");
        if (causes.totalNanos() == 0) {
            return new Chart.Note(step, label, text + ".", null);
        }
        text += " (" + Cells.mainCause(causes).text() + ")";
        if (fire.blockedBy() == null
                || causes.main() != Cause.BUSY_WORKER
                || fire.blockedForNanos() < ONE_RUN * causes.nanos(Cause.BUSY_WORKER)) {
            return new Chart.Note(step, label, text + ".", null);
        }
        String blocker = Names.brief(fire.blockedBy());
        long untilNanos = axisNanos - fire.offsetNanos() + fire.blockedUntilNanos();
        Chart.Span run = new Chart.Span(
                untilNanos - fire.blockedForNanos(),
                untilNanos,
                blocker + (fleet || severalSchedulers ? where : ""),
                blocker + " was running" + where + ", and " + task + " waited for it.");
        return new Chart.Note(step, label + ", behind " + blocker, text + ", behind " + blocker + ".", run);
    }

    /** The changes of engine that began in the step; there is at least one. */
    Chart.Mark of(int step, List<EngineChange> changes) {
        List<String> results =
                changes.stream().map(EngineText::result).distinct().toList();
        String named = changes.stream().limit(CHANGES_NAMED).map(this::sentence).collect(Collectors.joining(" "));
        int more = changes.size() - CHANGES_NAMED;
        return new Chart.Mark(
                step,
                results.size() == 1 ? results.get(0) : Units.count(changes.size(), "change"),
                more > 0 ? named + " And " + Units.count(more, "more change") + "." : named);
    }

    private String sentence(EngineChange change) {
        return "%s changed (%s): %s, with %s."
                .formatted(
                        scheduler(change.scheduler(), change.jvm()),
                        change.cause(),
                        EngineText.move(change),
                        Units.count(change.tasks(), "task"));
    }

    private String scheduler(String name, String jvm) {
        return Names.quoted(name) + (fleet ? " in " + jvm : "");
    }
}
