package dev.tickswap.analyzer.baseline;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Builds;
import dev.tickswap.analyzer.analysis.Renaming;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A scheduler or a task that appeared, vanished or changed much. One of its two sides may be null. */
public record Shift(@Nullable Side before, @Nullable Side after) {
    /** A smaller difference is the noise of any machine. */
    private static final long NOTABLE_NANOS = 5_000_000;

    private static final long NOTABLE_FIRES = 20;

    private static final Comparator<Shift> GREATEST_FIRST =
            Comparator.comparingLong((Shift shift) -> -shift.nanos()).thenComparing(shift -> shift.latest().name);

    /**
     * A scheduler or a task in one report.
     *
     * @param place a scheduler's creation site, or the name of a task's scheduler
     * @param seconds the lengths of the report's recordings together, so that rates are those of one JVM
     */
    public record Side(String name, String place, long fired, double seconds, Distribution skew, Distribution run) {
        public double firesPerSecond() {
            return fired / seconds;
        }

        private Side plus(Side other) {
            return new Side(
                    name,
                    place,
                    fired + other.fired,
                    seconds,
                    Distribution.merge(List.of(skew, other.skew)),
                    Distribution.merge(List.of(run, other.run)));
        }
    }

    /** {@code appeared}, {@code vanished} or {@code changed}. */
    public String change() {
        return before == null ? "appeared" : after == null ? "vanished" : "changed";
    }

    public Side latest() {
        return after != null ? after : Objects.requireNonNull(before);
    }

    static double seconds(Analysis analysis) {
        return Math.max(1, Sums.sum(analysis.jvms(), Jvm::durationNanos)) / 1e9;
    }

    static Map<String, Side> schedulers(Analysis analysis, Renaming renaming) {
        Map<String, Side> sides = new HashMap<>();
        double seconds = seconds(analysis);
        for (SchedulerSummary one : analysis.schedulers()) {
            Figures figures = one.figures();
            long fired = figures.inRecording().fired();
            Side side = new Side(one.name(), one.createdAt(), fired, seconds, figures.skew(), figures.run());
            sides.merge(key(one, renaming), side, Side::plus);
        }
        return sides;
    }

    static Map<String, Side> tasks(Analysis analysis, Renaming renaming) {
        Map<String, Side> sides = new HashMap<>();
        double seconds = seconds(analysis);
        for (SchedulerSummary one : analysis.schedulers()) {
            for (TaskSummary task : one.tasks()) {
                Side side = new Side(task.name(), one.name(), task.fired(), seconds, task.skew(), task.run());
                sides.merge(key(one, renaming) + " " + renaming.of(task.name()), side, Side::plus);
            }
        }
        return sides;
    }

    private static String key(SchedulerSummary scheduler, Renaming renaming) {
        return scheduler.kind() + " " + renaming.of(scheduler.createdAt()) + " " + Builds.unnumbered(scheduler.name());
    }

    static List<Shift> between(Map<String, Side> before, Map<String, Side> after) {
        Map<String, Shift> all = new TreeMap<>();
        before.forEach((key, side) -> all.put(key, new Shift(side, null)));
        after.forEach((key, side) -> all.put(key, new Shift(before.get(key), side)));
        List<Shift> shifts = new ArrayList<>(all.values());
        shifts.removeIf(shift -> !shift.isNotable());
        shifts.sort(GREATEST_FIRST);
        return shifts;
    }

    private boolean isNotable() {
        if (before == null || after == null) {
            return true;
        }
        // The fires by which the shorter side differs, so that a rare task does not change by falling outside it.
        double fires =
                Math.abs(before.firesPerSecond() - after.firesPerSecond()) * Math.min(before.seconds, after.seconds);
        return nanos() > 0 || (fires >= NOTABLE_FIRES && isDoubled(before.firesPerSecond(), after.firesPerSecond()));
    }

    /** The greatest notable change in p99. For one that appeared or vanished, its run time. */
    private long nanos() {
        return before == null || after == null
                ? latest().run.p99Nanos()
                : Math.max(notable(before.skew, after.skew), notable(before.run, after.run));
    }

    private static long notable(Distribution one, Distribution other) {
        long nanos = Math.abs(one.p99Nanos() - other.p99Nanos());
        boolean measured = one.count() > 0 && other.count() > 0;
        return measured && nanos >= NOTABLE_NANOS && isDoubled((double) one.p99Nanos(), (double) other.p99Nanos())
                ? nanos
                : 0;
    }

    private static boolean isDoubled(double one, double other) {
        return Math.max(one, other) >= 2 * Math.min(one, other);
    }
}
