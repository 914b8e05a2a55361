package dev.tickswap.analyzer.agentless;

import dev.tickswap.analyzer.analysis.skew.Intervals;
import dev.tickswap.analyzer.recording.Span;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds, added up by task. Time in which the JVM did not run is no task's fault, and is left out. */
final class Holds {
    private static final long SLOW_NANOS = 100_000_000;
    private static final int MAX_TASKS = 50;

    private final Map<String, Task> tasks = new HashMap<>();
    /** The stretches of 100 ms or more in which the scheduler had no free thread. */
    Spans saturated = Spans.NONE;
    /** The gaps between waits in which the recording shows nothing. */
    Spans unexplained = Spans.NONE;

    /**
     * What one task held.
     *
     * @param blocking of each hold, the longest part in which no other thread was free, if that is 100 ms or more
     * @param worst the hold that blocked longest, or else the longest
     */
    record Task(Spans held, Spans blocking, Hold worst) {
        Task plus(Task other) {
            boolean worse = other.blocking.longestNanos() != blocking.longestNanos()
                    ? other.blocking.longestNanos() > blocking.longestNanos()
                    : other.held.longestNanos() > held.longestNanos();
            return new Task(held.plus(other.held), blocking.plus(other.blocking), worse ? other.worst : worst);
        }
    }

    /** Moves the holds of one scheduler's workers into their totals. */
    static void settle(List<Worker> workers, Intervals stops, long startNanos, long endNanos, Span stretch) {
        // A pool starts its core threads only as it needs them, so until one ends, a later one counts as free.
        boolean lasting = workers.stream().allMatch(Worker::isAlive);
        Intervals free = new Intervals();
        List<List<Hold>> holds =
                workers.stream().map(worker -> within(stretch, worker.holds())).toList();
        Intervals held = new Intervals();
        for (int i = 0; i < workers.size(); i++) {
            long from = lasting ? startNanos : Math.max(startNanos, workers.get(i).startNanos);
            for (Hold hold : holds.get(i)) {
                free.add(from, hold.startNanos());
                held.add(hold.startNanos(), hold.endNanos());
                from = hold.endNanos();
            }
            free.add(from, Math.min(endNanos, workers.get(i).endNanos));
        }
        // A scheduler without any thread is not busy.
        held.commit();
        held.forEachGap(startNanos, endNanos, free::add);
        free.commit();
        // A thread that is gone before a stretch is left out of its report.
        Holds first = workers.stream()
                .filter(worker -> worker.endNanos > stretch.fromNanos())
                .findFirst()
                .orElse(workers.get(0))
                .settled;
        free.forEachGap(
                startNanos,
                endNanos,
                (start, end) -> first.saturated = first.saturated.plus(ifSlow(start, end, stops)));
        for (int i = 0; i < workers.size(); i++) {
            Holds totals = workers.get(i).settled;
            holds.get(i).forEach(hold -> totals.add(hold, free, stops));
            for (Hold gap : within(stretch, workers.get(i).unexplainedGaps())) {
                totals.unexplained = totals.unexplained.plus(ifSlow(gap.startNanos(), gap.endNanos(), stops));
            }
            workers.get(i).forgetHolds();
        }
    }

    private static List<Hold> within(Span stretch, List<Hold> holds) {
        return holds.stream().flatMap(hold -> hold.within(stretch).stream()).toList();
    }

    private static Spans ifSlow(long start, long end, Intervals stops) {
        long nanos = end - start - stops.overlap(start, end);
        return nanos >= SLOW_NANOS ? Spans.of(start, end, nanos) : Spans.NONE;
    }

    private void add(Hold hold, Intervals free, Intervals stops) {
        long nanos = hold.nanos() - stops.overlap(hold.startNanos(), hold.endNanos());
        if (nanos < SLOW_NANOS / 2) {
            return;
        }
        Spans[] longest = {Spans.NONE};
        free.forEachGap(hold.startNanos(), hold.endNanos(), (start, end) -> {
            Spans part = ifSlow(start, end, stops);
            longest[0] = part.totalNanos() > longest[0].totalNanos() ? part : longest[0];
        });
        add(new Task(Spans.of(hold.startNanos(), hold.endNanos(), nanos), longest[0], hold));
    }

    private void add(Task task) {
        tasks.merge(task.worst.task(), task, Task::plus);
        if (tasks.size() > MAX_TASKS) {
            tasks.values().remove(byTime().get(MAX_TASKS));
        }
    }

    void addAll(Holds other) {
        other.tasks.values().forEach(this::add);
        saturated = saturated.plus(other.saturated);
        unexplained = unexplained.plus(other.unexplained);
    }

    /** The task that held threads longest in all comes first. */
    List<Task> byTime() {
        return tasks.values().stream()
                .sorted(Comparator.comparingLong((Task task) -> -task.held.totalNanos())
                        .thenComparing(task -> task.worst.task()))
                .toList();
    }
}
