package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.RunSample;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the repeating tasks that run very often. A busy scheduler's exact count of runs in each second is shared out by
 * a {@link RunSample} from that second.
 */
final class FrequentTasks {
    private static final long SECOND = 1_000_000_000;
    private static final long WINDOW_NANOS = 950_000_000;
    private static final int RUNS_PER_SECOND = 40;
    /** A task with fewer runs in the sample may be there by chance. */
    private static final int LEAST_SAMPLED = 8;

    private final EvidenceSink sink;
    private Map<Long, Window> windows = new HashMap<>();

    private record Window(
            long startNanos, long fired, @Nullable RunSample sample) {}

    FrequentTasks(EvidenceSink sink) {
        this.sink = sink;
    }

    void look(Collection<SchedulerProbe> schedulers, long nowNanos) {
        Map<Long, Window> next = new HashMap<>();
        for (SchedulerProbe probe : schedulers) {
            next.put(probe.id(), advance(probe, windows.get(probe.id()), nowNanos));
        }
        windows = next;
    }

    /** Leaves no sample on a scheduler's path. */
    void stop() {
        for (Window window : windows.values()) {
            if (window.sample != null) {
                window.sample.end();
            }
        }
    }

    private Window advance(SchedulerProbe probe, @Nullable Window window, long nowNanos) {
        long fired = probe.totals().fired();
        if (window == null) {
            return new Window(nowNanos, fired, fired > 0 ? RunSample.begin(probe) : null);
        }
        long runs = fired - window.fired;
        long spanNanos = nowNanos - window.startNanos;
        if (window.sample != null) {
            if (spanNanos < WINDOW_NANOS) {
                return window;
            }
            window.sample.end();
            report(probe.id(), window.sample, runs, spanNanos);
        }
        return new Window(nowNanos, fired, isFrequent(runs, spanNanos) ? RunSample.begin(probe) : null);
    }

    private void report(long schedulerId, RunSample sample, long allRuns, long spanNanos) {
        List<RunSample.Entry> sampled = sample.runs();
        Map<String, List<RunSample.Entry>> rearmsByTask = byTask(sample.rearms());
        byTask(sampled).forEach((task, own) -> {
            long runs = allRuns * own.size() / sampled.size();
            long periodNanos = median(own, RunSample.Entry::intervalNanos);
            List<RunSample.Entry> rearms = rearmsByTask.getOrDefault(task, List.of());
            boolean rearming = periodNanos == 0 && 2 * rearms.size() > own.size();
            if (own.size() >= LEAST_SAMPLED && isFrequent(runs, spanNanos) && (periodNanos > 0 || rearming)) {
                sink.write(new EvidenceEvent.FrequentTask(
                        Event.UNTIMED,
                        schedulerId,
                        task,
                        runs,
                        spanNanos,
                        median(own, RunSample.Entry::runNanos),
                        rearming ? median(rearms, RunSample.Entry::intervalNanos) : periodNanos,
                        rearming,
                        rearming && hasNewState(rearms)));
            }
        });
    }

    private static boolean hasNewState(List<RunSample.Entry> rearms) {
        long states = rearms.stream()
                .mapToLong(rearm -> Fingerprint.ofReferences(rearm.work()))
                .distinct()
                .count();
        return 2 * states > rearms.size();
    }

    private static boolean isFrequent(long runs, long spanNanos) {
        return runs > 0 && (double) runs * SECOND >= (double) RUNS_PER_SECOND * spanNanos;
    }

    private static Map<String, List<RunSample.Entry>> byTask(List<RunSample.Entry> entries) {
        return entries.stream().collect(Collectors.groupingBy(RunSample.Entry::task));
    }

    private static long median(List<RunSample.Entry> entries, ToLongFunction<RunSample.Entry> figure) {
        return entries.stream().mapToLong(figure).sorted().toArray()[entries.size() / 2];
    }
}
