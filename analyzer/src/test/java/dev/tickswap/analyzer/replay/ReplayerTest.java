package dev.tickswap.analyzer.replay;

import static dev.tickswap.analyzer.replay.Traffic.MS;
import static dev.tickswap.analyzer.replay.Traffic.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.render.ReplayJson;
import dev.tickswap.analyzer.render.ReplayPage;
import dev.tickswap.analyzer.render.ReplayText;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ReplayerTest {
    private final Traffic traffic = new Traffic();
    private final AtomicLong clock = new AtomicLong();
    private final AtomicLong rounds = new AtomicLong();

    @Test
    void theCostIsTheClocksTimeOverTheOperations() throws IOException {
        traffic.created().steady(50, MS, SECOND).until(2 * SECOND);
        JsonNode json = new ObjectMapper().readTree(ReplayJson.of(race("engine=wheel,tick=5ms")));
        assertThat(json.path("schemaVersion").asInt()).isOne();
        assertThat(json.path("engines")).hasSize(25).allSatisfy(engine -> {
            assertThat(engine.path("nanosPerOperation").asDouble()).isEqualTo(300_000);
            assertThat(engine.path("fired").asLong()).isEqualTo(50);
        });
        assertThat(json.path("engines").findValuesAsText("options")).contains("engine=wheel,tick=5ms");
        assertThat(json.at("/recommendation/options").asText()).isEqualTo("engine=jdk");
        assertThat(rounds).hasValue(Replayer.ROUNDS);
    }

    @Test
    void anEngineThatTakesTenTimesTheJdksTimeIsCutOffAndMarked() {
        traffic.created().steady(4_000, MS / 10, MS).until(SECOND);
        // A pass reads the clock 17 times. It stands still through the first, which is the JDK's, and then runs.
        Replay replay = new Replayer("run.jfr", traffic.trace(), List.of())
                .race(List.of(), () -> Math.max(0, clock.incrementAndGet() - 17) * 100 * MS, rounds::addAndGet);
        assertThat(replay.outcomes())
                .filteredOn(outcome -> !outcome.cutOff())
                .extracting(Outcome::options)
                .containsExactly("engine=jdk", "engine=jdk,cancel=remove");
        assertThat(ReplayText.of(replay))
                .containsPattern("engine=list +>[\\d,]+ +cut off")
                .startsWith("Recommended: engine=jdk")
                .contains("engine=list: too slow to finish");
        assertThat(ReplayPage.of(replay)).contains("cut off");
    }

    @Test
    void aHandfulOfOperationsRecommendsNothingHoweverManyTheyStandFor() throws IOException {
        traffic.sample = 100;
        traffic.created().steady(40, MS, MS).until(SECOND);
        Replay replay = race();

        assertThat(ReplayText.of(replay))
                .contains("No recommendation.", "only 80 timer events")
                .doesNotContain("Recommended");
        assertThat(new ObjectMapper()
                        .readTree(ReplayJson.of(replay))
                        .at("/recommendation/options")
                        .isNull())
                .isTrue();
    }

    @Test
    void bothCancelPoliciesAreShownOnlyWhereTheyDiffer() {
        traffic.created().timeouts(10, false).until(SECOND);
        assertThat(race().distinctOutcomes()).hasSize(12);
        traffic.timeouts(10, true);
        assertThat(race().distinctOutcomes()).hasSize(24);
    }

    @Test
    void aQueueThatTheApplicationPurgesDrawsAWarning() {
        traffic.created().timeouts(1_500, true).stats(2 * SECOND, "running", 20, 20);
        assertThat(race().warnings()).singleElement().asString().contains("20 timers but 1,500", "purge()");
        traffic.stats(3 * SECOND, "running", 1_500, 1_500);
        assertThat(race().warnings()).isEmpty();
    }

    @Test
    void aSchedulersNameStaysTextInThePage() {
        traffic.name = "<b>pool</b>";
        traffic.created().steady(5, MS, MS).until(SECOND);
        assertThat(ReplayPage.of(race())).contains("&lt;b&gt;pool").doesNotContain("<b>pool");
    }

    /** Every pass takes 30 ms. */
    private Replay race(String... others) {
        return new Replayer("run.jfr", traffic.trace(), List.of())
                .race(
                        List.of(others).stream().map(Candidate::parse).toList(),
                        () -> clock.addAndGet(30 * MS),
                        rounds::addAndGet);
    }
}
