package dev.tickswap.agent.trust;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** What a recording says, read with the JDK's own parser. */
final class Recorded {
    private final Map<String, List<RecordedEvent>> byType;
    private final Map<String, Map<Long, List<RecordedEvent>>> byScheduler = new HashMap<>();
    private final Map<Long, RecordedEvent> lastStats = new TreeMap<>();

    Recorded(Path file) throws IOException {
        byType = RecordingFile.readAllEvents(file).stream()
                .sorted(comparing(RecordedEvent::getStartTime))
                .collect(groupingBy(event -> event.getEventType().getName()));
        events("SchedulerStats").forEach(stats -> lastStats.put(stats.getLong("schedulerId"), stats));
    }

    List<RecordedEvent> events(String type) {
        return byType.getOrDefault("tickswap." + type, List.of());
    }

    List<RecordedEvent> events(String type, RecordedEvent scheduler) {
        return byScheduler
                .computeIfAbsent(
                        type, key -> events(key).stream().collect(groupingBy(event -> event.getLong("schedulerId"))))
                .getOrDefault(scheduler.getLong("schedulerId"), List.of());
    }

    /** The last statistics of each scheduler. */
    Collection<RecordedEvent> schedulers() {
        return lastStats.values();
    }

    List<String> names() {
        return schedulers().stream().map(stats -> stats.getString("name")).toList();
    }

    /** The last statistics of the one scheduler with this name. */
    RecordedEvent scheduler(String name) {
        assertThat(names()).containsOnlyOnce(name);
        return List.copyOf(schedulers()).get(names().indexOf(name));
    }

    /** The same, after asserting its engine and the method of the programs that created it. */
    RecordedEvent scheduler(String name, String engine, String creator) {
        RecordedEvent stats = scheduler(name);
        assertThat(stats.getString("engine")).as("engine of %s", stats).isEqualTo(engine);
        assertThat(stats.getString("createdAt")).startsWith(Launch.PROGRAMS + creator + ":");
        return stats;
    }

    /** The task of each event of a type, without the programs' package. */
    List<String> tasks(String type, RecordedEvent scheduler) {
        return events(type, scheduler).stream()
                .map(event -> event.getString("task").replace(Launch.PROGRAMS, ""))
                .toList();
    }

    /** Asserts a scheduler's totals, and that it has an event for each. */
    void showsTotals(RecordedEvent scheduler, long added, long fired, long cancelled) {
        assertThat(Stream.of("added", "fired", "cancelled").map(scheduler::getLong))
                .as("totals")
                .containsExactly(added, fired, cancelled);
        assertThat(Stream.of("TimerAdd", "TimerFire", "TimerCancel")
                        .map(type -> (long) events(type, scheduler).size()))
                .as("events")
                .containsExactly(added, fired, cancelled);
    }

    /** The evidence for each facility that is listed as unseen. */
    Map<String, String> unseen() {
        var unseen = new TreeMap<String, String>();
        events("Unseen").forEach(event -> unseen.put(event.getString("name"), event.getString("evidence")));
        return unseen;
    }

    /** Asserts that both schedulers of {@code Basics} did their work on this engine. */
    void showsBasicsOn(String engine) {
        for (String api : List.of("pool", "timer")) {
            RecordedEvent stats = scheduler("basic-" + api, engine, "Basics." + api);
            assertThat(tasks("TimerAdd", stats)).hasSize(4).containsOnly("Basics$Step");
            assertThat(tasks("TimerFire", stats)).hasSize(3).containsOnly("Basics$Step");
            assertThat(tasks("TimerCancel", stats)).containsExactly("Basics$Step");
        }
    }
}
