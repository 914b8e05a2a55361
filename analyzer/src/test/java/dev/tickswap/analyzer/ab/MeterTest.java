package dev.tickswap.analyzer.ab;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class MeterTest {
    private static final List<String> LOG = """
            [2000000ns] Using G1
            [900000000ns] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 23M->4M(258M) 100.000ms
            [1100000000ns] GC(1)   Evacuate Collection Set: 2.4ms
            [1100000001ns] GC(1) Pause Full (System.gc()) 9M->1M(14M) 3.250ms
            [1200000000ns] GC(2) Concurrent Mark Cycle 50.000ms
            [1300000000ns] GC(3) Y: Pause Mark Start (Major) 0,012ms
            """.lines().toList();

    @Test
    void pausesAfterTheWarmUpAreAddedUpInAnyLocale() {
        assertThat(Meter.pauseNanos(LOG, Duration.ZERO)).isEqualTo(103_262_000);
        assertThat(Meter.pauseNanos(LOG, Duration.ofSeconds(1))).isEqualTo(3_262_000);
    }

    @Test
    void noPauseIsAFigureButNoLogIsNone() {
        assertThat(Meter.pauseNanos(LOG.subList(0, 1), Duration.ZERO)).isZero();
        assertThat(Meter.pauseNanos(List.of(), Duration.ZERO)).isNull();
    }
}
