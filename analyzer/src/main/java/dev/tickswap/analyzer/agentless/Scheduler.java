package dev.tickswap.analyzer.agentless;

import dev.tickswap.analyzer.analysis.Focus;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.core.config.SchedulerKind;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * A pool or a {@code Timer}, as its threads show it.
 *
 * @param name from its threads' names
 * @param site where its first thread was started; empty if that was before the recording
 * @param threads those that were alive at the end; if none was, all that it had
 * @param usualWaitNanos how long it waits for its next timer; 0 if too little was seen to say, or if it may only
 *     have waited for the next runs of the tasks that held it
 * @param quietSinceNanos when a scheduler that used to be seen all the time was last seen; else the end of time
 */
record Scheduler(
        String name,
        String kind,
        String site,
        long startNanos,
        int threads,
        boolean alive,
        Spans overslept,
        long usualWaitNanos,
        long quietSinceNanos,
        Spans saturated,
        Spans unexplained,
        List<Holds.Task> tasks,
        List<Worker.Stuck> stuck) {

    static Scheduler of(String name, List<Worker> workers, List<Worker.Stuck> stuck, long thresholdNanos) {
        Holds holds = new Holds();
        Spans overslept = Spans.NONE;
        double squares = 0;
        long waitedNanos = 0;
        for (Worker worker : workers) {
            holds.addAll(worker.settled);
            overslept = overslept.plus(worker.waits.overslept());
            squares += worker.waits.squares(workers.size() > 1) + (double) worker.unrecordedNanos() * thresholdNanos;
            waitedNanos += worker.waits.totalNanos(workers.size() > 1) + worker.unrecordedNanos();
        }
        long usualNanos = (long) (squares / Math.max(1, waitedNanos));
        boolean otherTimers =
                waitedNanos >= 500_000_000 && waitedNanos / Math.max(1, usualNanos) >= 3 + 2 * holds.saturated.count();
        int alive = (int) workers.stream().filter(Worker::isAlive).count();
        Worker first = Collections.min(workers, Comparator.comparingLong(worker -> worker.startNanos));
        return new Scheduler(
                name,
                first.kind,
                first.site,
                first.startNanos,
                alive > 0 ? alive : workers.size(),
                alive > 0,
                overslept,
                otherTimers ? Math.max(1, usualNanos) : 0,
                workers.stream().mapToLong(Worker::quietSinceNanos).max().orElseThrow(),
                holds.saturated,
                holds.unexplained,
                holds.byTime(),
                stuck);
    }

    boolean isTimer() {
        return kind.equals(Stack.TIMER);
    }

    boolean matches(Focus focus) {
        return (name + "\n" + site)
                        .toLowerCase(Locale.ROOT)
                        .contains(focus.scheduler().toLowerCase(Locale.ROOT))
                && (focus.kinds().isEmpty()
                        || focus.kinds()
                                .contains(kind.equals(Stack.TIMER) ? SchedulerKind.TIMER : SchedulerKind.EXECUTOR))
                && (!focus.narrowsTasks()
                        || tasks.stream()
                                .anyMatch(task -> focus.matchesTask(task.worst().task()))
                        || stuck.stream()
                                .anyMatch(run -> focus.matchesTask(run.hold().task())));
    }

    long heldNanos() {
        return tasks.stream().mapToLong(task -> task.held().totalNanos()).sum();
    }

    /** As {@code "jobs" (started at Server.start:12)}. */
    String described() {
        return Names.quoted(name) + (site.isEmpty() ? "" : " (started at " + Names.brief(site) + ")");
    }
}
