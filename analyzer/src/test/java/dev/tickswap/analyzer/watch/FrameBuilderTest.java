package dev.tickswap.analyzer.watch;

import static dev.tickswap.analyzer.watch.Samples.MS;
import static dev.tickswap.analyzer.watch.Samples.SECOND;
import static dev.tickswap.analyzer.watch.Samples.WHEEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.core.event.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FrameBuilderTest {
    private final FrameBuilder builder = new FrameBuilder(Duration.ofSeconds(2));
    private final List<Event> batch = new ArrayList<>();

    @Test
    void theFirstFrameComesAfterOneRoundAndTheRestAtTheInterval() {
        assertThat(builder.read(batch)).isNull();
        assertThat(round(0)).isNull();
        assertThat(round(1).rows()).isEmpty();
        assertThat(round(2)).isNull();
        assertThat(round(3)).isNotNull();
    }

    @Test
    void ratesLeaveOutWhatHappenedBeforeTheWindow() {
        round(0, stats(0, 1, "running", 1_000_000));
        Frame.Row first = round(1, stats(1, 1, "running", 1_000_100)).rows().get(0);
        Frame.Row second = round(3, stats(3, 1, "running", 1_000_700)).rows().get(0);
        assertThat(List.of(first.addsPerSecond(), first.firesPerSecond(), second.addsPerSecond()))
                .containsExactly(100.0, 50.0, 300.0);
    }

    @Test
    void skewAndCascadeTimeBeginAfreshInEachFrame() {
        round(0, stats(0, 1, "running", 0));
        for (int skew = 1; skew <= 100; skew++) {
            batch.add(Events.fire(MS, 1, skew, "Task", 0, skew * MS, 0, false, 0, 0, null, 0, 0, 0));
        }
        batch.add(new Event.Cascade(MS, 1, 6 * MS, 1, 10, 1));
        Frame.Row busy = round(2, stats(2, 1, "running", 200)).rows().get(0);
        assertThat(busy.skewP50Nanos()).isCloseTo(50 * MS, withinPercentage(0.2));
        assertThat(busy.skewP99Nanos()).isCloseTo(99 * MS, withinPercentage(0.2));
        assertThat(busy.cascadeNanosPerSecond()).isEqualTo(3 * MS);
        Frame.Row idle = round(4, stats(4, 1, "running", 200)).rows().get(0);
        assertThat(List.of(idle.skewCount(), idle.cascadeNanosPerSecond())).containsOnly(0L);
    }

    @Test
    void aSchedulerThatCameAndWentIsShownOnceWithAllItsWork() {
        round(0, stats(0, 7, "terminated", 999));
        batch.add(Events.created(MS, 1, "executor", "unknown", "wheel"));
        assertThat(round(2, stats(1, 1, "terminated", 80)).rows())
                .extracting(Frame.Row::addsPerSecond)
                .containsExactly(40.0);
        assertThat(round(4, stats(4, 1, "terminated", 80), stats(4, 7, "terminated", 999))
                        .rows())
                .isEmpty();
    }

    @Test
    void troubleComesFirstAndThenTheBusiest() {
        var stuck = new Event.Stats.Run("Job", 1, 5 * SECOND, "pool-1");
        round(0, stats(0, 1, "running", 0), stats(0, 2, "running", 0), stats(0, 4, "died", 0));
        Frame frame = round(
                1,
                stats(1, 1, "running", 10),
                stats(1, 2, "running", 500),
                Samples.stats(SECOND, 3, "pool", "running", 0, WHEEL, stuck));
        assertThat(frame.rows()).extracting(row -> row.stats().schedulerId()).containsExactly(3L, 4L, 2L, 1L);
    }

    @Test
    void deathsFromBeforeAreInTheFirstFrameOnceEachAndComeFirst() {
        var death = Events.failure(0, 1, 7, "com.example.Poll", "java.lang.Error", "java.lang.Error", true, false, 5);
        batch.addAll(List.of(death, death, Events.failure(0, 1, 8, "OneShot", "Oops", "Oops", false, false, 9)));
        round(0, stats(0, 1, "running", 0), stats(0, 2, "running", 0));

        Frame frame = round(1, stats(1, 1, "running", 0), stats(1, 2, "running", 500));

        assertThat(FrameText.whole(42, frame, 100).get(3)).startsWith("  dead: Poll threw Error at 19");
        assertThat(FrameJson.line(42, frame))
                .contains(
                        "\"deaths\":[{\"task\":\"com.example.Poll\",\"exception\":\"java.lang.Error\",\"time\":\"1970-01-01T00:00:00.005Z\"}]");
    }

    @Test
    void eachEngineHasItsOwnFiguresWhateverOrderTheEventsComeIn() {
        round(0, Samples.of("timer", 0, 0, "jdk", 0));
        batch.add(fire(SECOND / 2, 8 * MS, false));
        round(1, Samples.of("timer", SECOND, 0, "jdk", 100));
        batch.add(fire(2 * SECOND + MS, 2 * MS, false));
        batch.add(fire(2 * SECOND + MS, 900 * MS, true));
        batch.add(fire(2 * SECOND - MS, 8 * MS, false));
        Frame.Row now = round(
                        3,
                        Samples.of("timer", 3 * SECOND, 1, "wheel", 900),
                        Samples.of("timer", 2 * SECOND, 1, "wheel", 400),
                        Samples.of("timer", 2 * SECOND, 0, "jdk", 400))
                .rows()
                .get(0);
        assertThat(List.of(now, now.earlier().get(0)))
                .extracting(row -> row.stats().setup().engine() + " " + row.addsPerSecond() + " " + row.skewCount()
                        + " " + row.skewP99Nanos() / MS)
                .containsExactly("wheel 500.0 1 2", "jdk 200.0 2 8");
    }

    @Test
    void manySwapsLeaveOneEarlierRowForEachSetup() {
        Frame frame = null;
        for (int swap = 0; swap <= 20; swap++) {
            frame = round(2L * swap, Samples.of("timer", 2L * swap * SECOND, swap, swap % 2 == 0 ? "jdk" : "heap", 0));
        }
        assertThat(frame.rows().get(0).earlier())
                .extracting(row -> row.stats().generation())
                .containsExactly(19, 18);
    }

    private static Event fire(long time, long skew, boolean outsideSample) {
        return Events.fire(time, 1, 1, "Task", 0, skew, 0, false, 0, 0, null, 0, 0, 0, 0, outsideSample, 0);
    }

    private Frame round(long second, Event.Stats... stats) {
        batch.addAll(List.of(stats));
        batch.add(new Event.ProcessCpu(second * SECOND, 0));
        Frame frame = builder.read(batch);
        batch.clear();
        return frame;
    }

    private static Event.Stats stats(long second, long id, String state, long added) {
        return Samples.stats(second * SECOND, id, "pool", state, added, WHEEL, null);
    }
}
