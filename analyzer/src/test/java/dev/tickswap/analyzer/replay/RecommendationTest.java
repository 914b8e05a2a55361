package dev.tickswap.analyzer.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RecommendationTest {
    private static final long BUSY = 1_000_000;

    @Test
    void aClearlyCheaperEngineIsRecommendedWithItsSaving() {
        assertThat(recommend(Map.of("engine=heap", 40.0), BUSY, 10))
                .satisfies(advice -> assertThat(advice.options()).isEqualTo("engine=heap"))
                .satisfies(advice -> assertThat(advice.reason()).contains("40 ns", "100 ns", "saves 60 ms"));
    }

    @Test
    void aSmallGainLeavesTheJdksQueue() {
        assertThat(recommend(Map.of("engine=wheel", 80.0), BUSY, 10).options()).isEqualTo("engine=jdk");
    }

    @Test
    void soDoesALargeGainOnLittleTraffic() {
        Recommendation advice = recommend(Map.of("engine=wheel", 20.0), 100, 10);
        assertThat(advice.options()).isEqualTo("engine=jdk");
        assertThat(advice.reason()).contains("would save only 8 us");
    }

    @Test
    void ofEnginesThatTieThePlainestWins() {
        assertThat(recommend(Map.of("engine=wheel", 44.0, "engine=wheel,tick=10ms", 40.0), BUSY, 10)
                        .options())
                .isEqualTo("engine=wheel");
    }

    @Test
    void neitherAListNorALaterWakeUpWinsOnCost() {
        assertThat(recommend(Map.of("engine=list", 5.0, "engine=wheel,wake=tick", 5.0), BUSY, 10)
                        .options())
                .isEqualTo("engine=jdk");
    }

    @Test
    void aPileOfCancelledTasksIsCuredEvenWhereNoEngineHelps() {
        Recommendation advice = recommend(Map.of(), 100, 20_000);
        assertThat(advice.options()).isEqualTo("engine=jdk,cancel=remove");
        assertThat(advice.reason()).contains("from 20,000 to 10");
    }

    @Test
    void aTimerIsOfferedNoPolicyThatItsOwnQueueLacks() {
        assertThat(Candidate.standardAnd(List.of(), true))
                .map(Candidate::toString)
                .contains("engine=jdk", "engine=jdk,timer-engine=heap,cancel=remove")
                .doesNotContain("engine=jdk,cancel=remove");
    }

    @Test
    void eachOtherCandidateHasTheTestThatItFailed() {
        Recommendation advice = recommend(
                Map.of("engine=wheel", 44.0, "engine=wheel,tick=10ms", 40.0, "engine=heap", 60.0, "engine=tree", 80.0),
                BUSY,
                12);

        assertThat(advice.passedOver())
                .hasSize(23)
                .doesNotContainKey("engine=wheel")
                .containsEntry("engine=jdk", "costs 100 ns against 44 ns")
                .containsEntry("engine=heap", "costs 60 ns against 44 ns")
                .containsEntry("engine=tree", "costs 80 ns; needs under 75 ns")
                .containsEntry("engine=wheel,tick=10ms", "within 15% of a plainer choice, at 44 ns")
                .containsEntry("engine=wheel,wake=tick", "wake=tick changes skew")
                .containsEntry(
                        "engine=wheel,cancel=remove", "cuts the queue from 12 to 10; needs half, and 1,000 fewer");
        assertThat(recommend(Map.of("engine=wheel,cancel=remove", 20.0), 100, 20_001)
                        .passedOver())
                .hasSize(23)
                .containsEntry("engine=wheel", "would queue 20,001 tasks, not 10")
                .containsEntry("engine=wheel,cancel=remove", "saves 8 us a second; needs 1 ms");
    }

    /** Every candidate that is not named costs 100 ns. */
    private static Recommendation recommend(Map<String, Double> costs, long busiestSecond, long peakWithCancelled) {
        List<Outcome> outcomes = Candidate.standardAnd(List.of(), false).stream()
                .map(candidate -> {
                    double cost = costs.getOrDefault(candidate.toString(), 100.0);
                    var counts = new Counts(0, 0, 0, candidate.removesCancelled() ? 10 : peakWithCancelled);
                    return new Outcome(candidate, false, cost, cost - 1, cost + 1, counts);
                })
                .toList();
        return Recommendation.of(outcomes, busiestSecond);
    }
}
