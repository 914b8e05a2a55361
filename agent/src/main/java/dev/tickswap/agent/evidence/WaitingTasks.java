package dev.tickswap.agent.evidence;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Names the tasks that a recording may never see run. The more there are, the less often it does. */
final class WaitingTasks {
    private static final long LONG_PERIOD_NANOS = 1_000_000_000;
    private static final long FAR_OFF_NANOS = 10_000_000_000L;
    private static final int GROUPS_PER_QUEUE = 64;
    private static final int EVENTS_PER_LOOK = 8;

    private final EvidenceSink sink;
    /** The events that have been written ahead of {@link #EVENTS_PER_LOOK}. */
    private int ahead;

    WaitingTasks(EvidenceSink sink) {
        this.sink = sink;
    }

    /** Begins a look at all queues, and returns whether they are to be reported. */
    boolean isDue() {
        ahead = Math.max(0, ahead - EVENTS_PER_LOOK);
        return ahead == 0;
    }

    /** Takes one queue's tasks, each of which stands for {@code weight}. */
    void report(List<Pending> tasks, double weight) {
        tasks.stream()
                .filter(task -> !task.cancelled() && task.work() != null)
                .collect(Collectors.groupingBy(task -> List.of(task.task(), task.periodNanos())))
                .values()
                .stream()
                .filter(like -> like.stream()
                        .anyMatch(
                                task -> task.periodNanos() >= LONG_PERIOD_NANOS || task.dueInNanos() >= FAR_OFF_NANOS))
                .limit(GROUPS_PER_QUEUE)
                .forEach(like -> {
                    Pending first = Collections.min(like, Comparator.comparingLong(Pending::dueInNanos));
                    ahead++;
                    sink.write(new EvidenceEvent.WaitingTasks(
                            Event.UNTIMED,
                            first.schedulerId(),
                            first.task(),
                            first.periodNanos(),
                            like.size() < PeriodicCopies.LEAST_TO_SCALE
                                    ? like.size()
                                    : Math.round(weight * like.size()),
                            Math.max(0, first.dueInNanos()),
                            weight > 1));
                });
    }
}
