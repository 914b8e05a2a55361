package dev.tickswap.analyzer.replay;

import static dev.tickswap.analyzer.replay.Traffic.MS;
import static dev.tickswap.analyzer.replay.Traffic.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayerTest {
    private final Traffic traffic = new Traffic();

    @ParameterizedTest
    @ValueSource(strings = {"executor", "timer"})
    void everyCandidateFiresWhatTheRecordingFired(String kind) {
        traffic.kind = kind;
        traffic.created().until(10 * SECOND);
        var random = new Random(1);
        long fired = 0;
        for (int index = 0; index < 3_000; index++) {
            long time = random.nextLong(SECOND);
            long delay = random.nextLong(1L << random.nextInt(33));
            long timer = traffic.add(time, delay);
            if (random.nextBoolean()) {
                traffic.cancel(timer, time + random.nextLong(delay + 1), random.nextBoolean());
            } else {
                traffic.fire(timer, time + delay, 0);
                fired++;
            }
        }
        Trace trace = traffic.trace();
        for (Candidate candidate : Candidate.standardAnd(List.of(), false)) {
            assertThat(Traffic.play(trace, candidate).fired())
                    .as("%s", candidate)
                    .isEqualTo(fired);
        }
    }

    @Test
    void aWheelMovesOnlyTheTimersBeyondItsFinestLevel() {
        traffic.created().steady(100, MS, 100 * MS).steady(40, MS, SECOND).until(2 * SECOND);
        assertThat(traffic.play("engine=wheel").moved()).isEqualTo(40);
        assertThat(traffic.play("engine=wheel,tick=10ms").moved()).isZero();
        assertThat(traffic.play("engine=heap").moved()).isZero();
    }

    @Test
    void cancelledTasksPileUpUnlessTheyAreRemoved() {
        traffic.created().timeouts(500, true).until(SECOND);
        assertThat(traffic.play("engine=wheel").peakQueue()).isEqualTo(500);
        assertThat(traffic.play("engine=wheel,cancel=remove").peakQueue()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"engine=jdk", "engine=heap", "engine=wheel"})
    void aTimerDropsTheCancelledTasksAtItsHeadWheneverItWakes(String options) {
        traffic.kind = "timer";
        traffic.created().timeouts(500, true).steady(5, 100 * MS, 99 * MS).until(SECOND);
        assertThat(traffic.play(options).peakQueue()).isBetween(99L, 103L);
    }

    @Test
    void wakingOnTheTickTakesOneWakeUpForAllOfItsTimers() {
        traffic.created().until(SECOND);
        for (int index = 1; index <= 100; index++) {
            traffic.fire(traffic.add(0, index * MS), index * MS, 0);
        }
        // One more for the first add.
        assertThat(traffic.play("engine=heap").wakeups()).isEqualTo(101);
        assertThat(traffic.play("engine=heap,wake=tick,tick=10ms").wakeups()).isEqualTo(11);
    }
}
