package dev.tickswap.analyzer.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.State;
import dev.tickswap.core.event.Totals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SchedulerHistoryTest {
    private static Event.Stats stats(long time, int generation, String engine, String state) {
        return Events.stats(
                time,
                1,
                "Jobs",
                "executor",
                "com.example.Server.start:12",
                0,
                state,
                Setup.ofEngine(engine),
                Totals.of(time, 0, 0),
                0,
                0,
                time,
                0,
                List.of(),
                0,
                null,
                generation,
                0,
                0);
    }

    @Test
    void statisticsInAnyOrderGiveTheSameEngines() {
        var events = new ArrayList<>(List.of(
                stats(10, 0, "jdk", "running"),
                stats(20, 0, "jdk", "running"),
                stats(21, 1, "wheel", "running"),
                stats(30, 1, "wheel", "running"),
                stats(31, 2, "heap", "running"),
                stats(40, 2, "heap", "terminated")));
        var random = new Random(1);
        for (int round = 0; round < 200; round++) {
            Collections.shuffle(events, random);
            var history = new SchedulerHistory();
            events.forEach(history::see);

            assertThat(history.generations())
                    .extracting(
                            one -> one.first().timeNanos() + "-" + one.last().timeNanos())
                    .containsExactly("10-20", "21-30", "31-40");
            assertThat(List.of(0L, 20L, 21L, 30L, 99L))
                    .extracting(time -> history.generationAt(time).setup().engine())
                    .containsExactly("jdk", "jdk", "wheel", "wheel", "heap");
            assertThat(history.endedNanos()).isEqualTo(40);
            assertThat(history.peakDepth()).isEqualTo(40);
        }
    }

    @Test
    void aRoundThatIsWrittenAfterTheEndDoesNotReviveIt() {
        var history = new SchedulerHistory();
        history.see(stats(10, 0, "jdk", "terminated"));
        Event.Stats late = stats(11, 0, "jdk", "running");

        assertThat(history.isNews(late)).isFalse();
        history.see(late);
        assertThat(history.state()).isEqualTo(State.TERMINATED);
    }

    @Test
    void untilThereAreStatisticsItsCreationDescribesIt() {
        var history = new SchedulerHistory();
        history.see(Events.created(1, 1, "timer", "com.example.Cache.open:3", "wheel"));

        assertThat(history.isDescribed()).isFalse();
        assertThat(history.generationAt(5)).isNull();
        assertThat(history.setup().engine()).isEqualTo("wheel");
        assertThat(history.matches(" CACHE.open ")).isTrue();
        assertThat(history.matches("jobs")).isFalse();
    }
}
