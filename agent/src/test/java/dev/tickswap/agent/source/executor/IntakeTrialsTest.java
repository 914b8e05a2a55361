package dev.tickswap.agent.source.executor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class IntakeTrialsTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private long now = Long.MAX_VALUE - 1_000_000_000;
    private final IntakeTrials trials = new IntakeTrials(now);

    @Test
    void itFollowsTheQuickerWayThroughNoise() {
        assertThat(shareOfIntake(1_500, 1_000)).isGreaterThan(0.9);
        assertThat(shareOfIntake(1_000, 1_500)).isLessThan(0.1);
        assertThat(shareOfIntake(1_500, 1_000)).isGreaterThan(0.9);
    }

    /** Plays ten seconds in which each way makes about this many calls a window. */
    private double shareOfIntake(int withIntake, int inLine) {
        int windows = 5_000;
        int used = 0;
        for (int window = 0; window < windows; window++) {
            boolean intake = trials.wantsIntake(now);
            used += intake ? 1 : 0;
            trials.calls += Math.round((intake ? withIntake : inLine) * random.nextDouble(0.5, 1.3));
            now += IntakeTrials.WINDOW_NANOS;
        }
        return (double) used / windows;
    }
}
