package dev.tickswap.agent.evidence;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StallWatchTest {
    private static final long RECORDING_MILLIS = 5_000;

    private final List<String> stalls = new ArrayList<>();
    private long nowMillis;
    private long napBeganMillis;
    private long throttledPeriods;
    private long cpuWaitNanos;
    private long starvedUntilMillis;

    /** The process does not run for a while, and the kernel counts some periods of that as throttled. */
    private record Stop(long millis, long throttledPeriods) {}

    @Test
    void aLittleLatenessIsNoStall() {
        watch(Map.of(500L, new Stop(99, 0)));

        assertThat(stalls).isEmpty();
    }

    @Test
    void aFreezeIsReportedWithTheNapThatItFellIn() {
        watch(Map.of(500L, new Stop(2_000, 0)));

        assertThat(stalls).containsExactly("frozen from 500 to 2550");
    }

    @Test
    void oneThrottledPeriodDoesNotExplainAFreezeOfSeconds() {
        watch(Map.of(500L, new Stop(2_000, 1)));

        assertThat(stalls).containsExactly("frozen from 500 to 2550");
    }

    @Test
    void shortStopsCountOnceTheKernelIsSeenToThrottle() {
        watch(Map.of(500L, new Stop(50, 1), 1_200L, new Stop(50, 1), 1_500L, new Stop(50, 0)));

        assertThat(stalls).containsExactly("throttled from 1200 to 1255");
    }

    @Test
    void aWaitForACpuIsToldFromAFreeze() {
        starvedUntilMillis = 1_000;

        watch(Map.of(500L, new Stop(300, 0), 900L, new Stop(300, 0)));

        assertThat(stalls).containsExactly("starved from 500 to 850", "frozen from 900 to 1250");
    }

    private void watch(Map<Long, Stop> stopsByStart) {
        new StallWatch(
                        sink(),
                        () -> throttledPeriods,
                        () -> cpuWaitNanos,
                        () -> MILLISECONDS.toNanos(nowMillis),
                        millis -> {
                            Stop stop = stopsByStart.getOrDefault(nowMillis, new Stop(0, 0));
                            nowMillis += millis + stop.millis();
                            throttledPeriods += stop.throttledPeriods();
                            cpuWaitNanos += nowMillis < starvedUntilMillis ? MILLISECONDS.toNanos(stop.millis()) : 0;
                        })
                .watch();
    }

    private EvidenceSink sink() {
        return (EvidenceSink) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {EvidenceSink.class}, (proxy, method, args) -> {
                    switch (method.getName()) {
                        case "beginNap" -> napBeganMillis = nowMillis;
                        case "stalled" -> stalls.add("%s from %d to %d".formatted(args[0], napBeganMillis, nowMillis));
                        default -> {}
                    }
                    return method.getName().equals("isOn") ? nowMillis < RECORDING_MILLIS : null;
                });
    }
}
