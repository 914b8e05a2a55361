package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.PeriodicAdds;
import dev.tickswap.agent.probe.PeriodicAdds.Origin;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Collectors;

/** The live copies of each periodic task at one moment, on all schedulers: a second copy often has its own. */
final class PeriodicCopies {
    private static final int MAX_TASKS = 32;
    private static final int FEW = 10;
    /** A sample of a deep queue that holds fewer copies is not scaled up. */
    static final int LEAST_TO_SCALE = 8;

    private final Map<String, List<Pending>> byTask = new HashMap<>();
    private final Map<String, Long> counts = new HashMap<>();

    /** Takes one queue's tasks, each of which stands for {@code weight}. */
    void add(List<Pending> tasks, double weight) {
        Map<String, List<Pending>> periodic = new HashMap<>();
        for (Pending task : tasks) {
            if (task.periodic() && !task.cancelled() && !task.task().equals("unknown")) {
                periodic.computeIfAbsent(task.task(), name -> new ArrayList<>()).add(task);
            }
        }
        periodic.forEach((task, copies) -> {
            byTask.computeIfAbsent(task, name -> new ArrayList<>()).addAll(copies);
            counts.merge(task, Math.round(copies.size() * (copies.size() < LEAST_TO_SCALE ? 1 : weight)), Long::sum);
        });
    }

    void report(EvidenceSink sink) {
        byTask.values().stream()
                .filter(copies -> copies.size() > 1)
                .sorted(Comparator.comparingInt(copies -> -copies.size()))
                .limit(MAX_TASKS)
                .forEach(copies -> sink.write(describe(copies)));
    }

    private EvidenceEvent.PeriodicCopies describe(List<Pending> copies) {
        List<Pending> alike = Collections.max(
                copies.stream()
                        .limit(Pending.LIMIT)
                        .collect(Collectors.groupingBy(copy -> 31 * Fingerprint.of(copy.work()) + copy.periodNanos()))
                        .values(),
                Comparator.comparingInt(List::size));
        List<Pending> suspects = alike.size() > 1 ? alike : copies;
        Pending oldest = Collections.min(suspects, Comparator.comparingLong(Pending::schedulerId));
        PeriodicAdds adds = PeriodicAdds.of(oldest.task());
        List<Origin> origins = adds == null
                ? List.of()
                : adds.origins().stream()
                        .filter(origin -> suspects.stream().anyMatch(copy -> isFrom(copy, origin)))
                        .toList();
        LongSummaryStatistics times =
                origins.stream().mapToLong(Origin::atNanos).summaryStatistics();
        return new EvidenceEvent.PeriodicCopies(
                Event.UNTIMED,
                oldest.schedulerId(),
                oldest.task(),
                oldest.periodNanos(),
                counts.getOrDefault(oldest.task(), 0L),
                alike.size(),
                adds == null ? 0 : adds.count(),
                origins.stream()
                        .map(origin -> origin.site() + (origin.caller() == null ? "" : " from " + origin.caller()))
                        .distinct()
                        .collect(Collectors.joining("\n")),
                (int) origins.stream().mapToInt(Origin::path).distinct().count(),
                origins.isEmpty() ? 0 : times.getMax() - times.getMin(),
                origins.stream().anyMatch(Origin::byTimer),
                sameObject(copies));
    }

    /** Many copies of a lambda that captures nothing are one for each connection, and not meant as one object. */
    private static int sameObject(List<Pending> copies) {
        Map<Long, Map<Object, Integer>> byScheduler = new HashMap<>();
        int most = 0;
        for (Pending copy : copies.subList(0, Math.min(copies.size(), Pending.LIMIT))) {
            Object task = Fingerprint.unwrap(copy.work());
            if (task != null && (copies.size() <= FEW || !Fingerprint.isSharedLambda(task))) {
                Map<Object, Integer> times =
                        byScheduler.computeIfAbsent(copy.schedulerId(), id -> new IdentityHashMap<>());
                most = Math.max(most, times.merge(task, 1, Integer::sum));
            }
        }
        return most;
    }

    private static boolean isFrom(Pending copy, Origin origin) {
        return copy.schedulerId() == origin.schedulerId() && copy.timerId() == origin.timerId();
    }
}
