package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that one build's creation sites and tasks had in an earlier one. {@link Builds} makes these. */
public record Renaming(Map<String, String> names) {
    public static final Renaming NONE = new Renaming(Map.of());

    /** One word, or a reference to another class's method, as {@code Server$1 (Latch::countDown)}. */
    private static final Pattern NAME = Pattern.compile("\\S+(?: \\((?:\\S+::\\S+|build \\d+)\\))*");

    /** Takes one name, or several with spaces between them. */
    public String of(String text) {
        return NAME.matcher(text)
                .replaceAll(name -> Matcher.quoteReplacement(names.getOrDefault(name.group(), name.group())));
    }

    /** Single fires and incidents keep their own JVM's names. */
    public Analysis of(Analysis analysis) {
        return names.isEmpty() ? analysis : analysis.withSchedulers(Sums.each(analysis.schedulers(), this::of));
    }

    private SchedulerSummary of(SchedulerSummary scheduler) {
        return new SchedulerSummary(
                scheduler.name(),
                scheduler.kind(),
                of(scheduler.createdAt()),
                scheduler.setup(),
                scheduler.states(),
                scheduler.createdBeforeRecording(),
                scheduler.tenure(),
                scheduler.figures(),
                Sums.each(scheduler.tasks(), this::of),
                scheduler.incidents(),
                scheduler.changes(),
                Sums.each(scheduler.byEngine(), this::of),
                scheduler.observers());
    }

    private TaskSummary of(TaskSummary task) {
        return new TaskSummary(
                of(task.name()),
                task.site(),
                task.added(),
                task.cancelled(),
                task.retained(),
                task.failed(),
                task.delay(),
                task.skew(),
                task.run(),
                task.ownRun(),
                task.causes(),
                Sums.each(
                        task.blockers(),
                        one -> new TaskSummary.Blocker(of(one.task()), one.fires(), one.totalNanos(), one.maxNanos())),
                task.catchUp(),
                task.period(),
                task.outsideSample(),
                task.observers());
    }
}
