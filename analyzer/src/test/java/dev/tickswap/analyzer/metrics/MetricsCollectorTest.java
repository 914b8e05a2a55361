package dev.tickswap.analyzer.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Totals;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MetricsCollectorTest {
    private static final long MS = 1_000_000;
    private static final long SECOND = 1_000 * MS;

    private final MetricsCollector collector = new MetricsCollector();

    @Test
    void schedulersOfOneNameShareTotalsThatNeverFall() throws IOException {
        batch(stats(1, 1, "pool", "running", 10, 1), stats(1, 2, "pool", "running", 5, 1));
        assertThat(batch(stats(2, 1, "pool", "terminated", 12, 1), stats(2, 2, "pool", "running", 6, 1)))
                .contains("added_total{scheduler=\"pool\"} 18.0", "queue_depth{scheduler=\"pool\"} 200.0");
        batch(stats(20, 2, "pool", "running", 6, 1));
        assertThat(batch(stats(30, 1, "pool", "terminated", 12, 1), stats(30, 3, "long gone", "terminated", 9, 1)))
                .as("the agent repeats the statistics of those that have ended")
                .contains("added_total{scheduler=\"pool\"} 18.0")
                .doesNotContain("long gone");
    }

    @Test
    void aSampledFireStandsForManyAndWaitsForItsSchedulersName() throws IOException {
        assertThat(batch(fire(1, "Job", 3 * MS, false), fire(1, "Job", 9 * SECOND, true)))
                .doesNotContain("Job");
        assertThat(batch(stats(2, 1, "pool", "running", 100, 100)))
                .contains(
                        "skew_seconds_bucket{scheduler=\"pool\",task=\"Job\",le=\"0.0025\"} 0",
                        "skew_seconds_bucket{scheduler=\"pool\",task=\"Job\",le=\"0.005\"} 100",
                        "skew_seconds_count{scheduler=\"pool\",task=\"Job\"} 100",
                        "run_seconds_sum{scheduler=\"pool\",task=\"Job\"} 0.1");
    }

    @Test
    void aDeathThatTheAgentRepeatsCountsOnce() throws IOException {
        var death = Events.failure(SECOND, 1, 7, "Job", "Oops", "Oops", true, true, 0);
        batch(stats(1, 1, "timer", "died", 1, 1), death, new Event.Cascade(SECOND, 1, 250 * MS, 1, 10, 1));
        assertThat(batch(stats(30, 1, "timer", "died", 1, 1), death))
                .contains("periodic_deaths_total{scheduler=\"timer\"} 1.0", "state=\"died\"} 1.0")
                .contains("cascade_seconds_total{scheduler=\"timer\"} 0.25");
    }

    @Test
    void aDeadTaskIsAGaugeForAsLongAsItsSchedulerIsThere() throws IOException {
        var death = Events.failure(SECOND, 1, 7, "Job", "Oops", "Oops", true, false, 0);

        assertThat(batch()).contains("tickswap_up 0.0");
        assertThat(batch(death, death, stats(1, 1, "pool", "running", 1, 1)))
                .contains("tickswap_up 1.0", "tickswap_dead_tasks{scheduler=\"pool\",task=\"Job\"} 1.0");
        assertThat(batch(stats(2, 1, "pool", "terminated", 1, 1))).doesNotContain("tickswap_dead_tasks{");
    }

    @Test
    void namesThatComeOutAlikeShareASeriesAndHaveNoControlCharacter() throws IOException {
        List<String> names = List.of(
                "a\ud800",
                "a\ud801",
                "a?",
                "b\u001b\0\r",
                "b\\u001b\\u0000\\u000d",
                "\ud83d\udd52" + "c".repeat(199),
                "\ud83d\udd53" + "c".repeat(199));
        var events = new ArrayList<Event>();
        for (int id = 0; id < names.size(); id++) {
            events.add(stats(1, id, names.get(id), "running", 1, 1));
            events.add(fire(0, names.get(id), MS, false));
        }

        String text = batch(events.toArray(Event[]::new));

        assertThat(text.chars().allMatch(c -> c >= ' ' || c == '\n')).isTrue();
        assertThat(text.lines().filter(line -> !line.startsWith("#")).map(line -> line.replaceFirst(" \\S+$", "")))
                .doesNotHaveDuplicates();
        assertThat(text)
                .contains("added_total{scheduler=\"a?\"} 3.0", "skew_seconds_count{scheduler=\"a?\",task=\"a?\"} 3");
    }

    @Test
    void labelsAreBoundedAndNoFireIsLost() throws IOException {
        var events = new ArrayList<Event>();
        for (int id = 1; id <= 150; id++) {
            events.add(stats(1, id, "pool \"" + id + "\"\n", "running", 1, 1));
            for (int task = 0; task < 60; task++) {
                events.add(fire(id, "Job" + task, MS, false));
            }
        }
        List<String> lines = batch(events.toArray(Event[]::new)).lines().toList();
        assertThat(lines)
                .filteredOn(line -> line.startsWith("tickswap_added"))
                .hasSize(MetricsCollector.MAX_SCHEDULERS + 1);
        List<String> counts = lines.stream()
                .filter(line -> line.startsWith("tickswap_skew_seconds_count"))
                .toList();
        assertThat(counts).hasSizeLessThanOrEqualTo(MetricsCollector.MAX_TASKS + MetricsCollector.MAX_SCHEDULERS + 1);
        assertThat(counts.stream()
                        .mapToLong(line -> Long.parseLong(line.replaceFirst(".* ", "")))
                        .sum())
                .isEqualTo(150 * 60);
    }

    private String batch(Event... events) throws IOException {
        collector.read(List.of(events));
        var text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, collector.collect());
        return text.toString(UTF_8);
    }

    private static Event fire(long id, String task, long skew, boolean outsideSample) {
        return Events.fire(SECOND, id, 1, task, MS, skew, 0, false, 0, 0, null, 0, 0, 0, 0, outsideSample, 0);
    }

    private static Event stats(long second, long id, String name, String state, long added, int sample) {
        var setup = Events.setup("heap", "heap", null, MS, null, "exact", "keep", "wall", sample, false);
        return Events.stats(
                second * SECOND,
                id,
                name,
                "executor",
                "unknown",
                0,
                state,
                setup,
                Totals.of(added, 0, 0),
                200,
                50,
                200,
                0,
                List.of(),
                0,
                null,
                0,
                0,
                0);
    }
}
