package dev.tickswap.analyzer.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.recording.Event;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AttributionTest {
    private static final int SPAN = 200;

    @Test
    void everyNanosecondGoesToTheFirstCauseThatCoversIt() {
        var random = new Random(1);
        for (int round = 0; round < 5_000; round++) {
            var paused = new BitSet();
            var pauses = new Intervals();
            for (int i = random.nextInt(6); i > 0; i--) {
                int start = random.nextInt(SPAN);
                int end = start + random.nextInt(30);
                paused.set(start, end);
                pauses.add(start, end);
                if (random.nextBoolean()) {
                    pauses.commit();
                }
            }
            pauses.commit();
            var cascading = new BitSet();
            var cascades = new Intervals();
            for (int i = random.nextInt(6); i > 0; i--) {
                int start = random.nextInt(SPAN);
                int end = start + random.nextInt(30);
                cascading.set(start, end);
                pauses.forEachGap(start, end, cascades::add);
            }
            cascades.commit();
            int end = random.nextInt(SPAN);
            int skew = random.nextInt(end + 1);
            int busy = random.nextInt(skew + 1);
            int freeFor = random.nextInt(skew - busy + 1);
            int tick = random.nextInt(skew + 1);
            int step = random.nextInt(4) == 0 ? random.nextInt(skew + 1) : 0;

            long[] expected = new long[Cause.values().length];
            for (int instant = end - skew; instant < end; instant++) {
                int late = instant - (end - skew);
                boolean[] covers = {
                    late < step,
                    paused.get(instant),
                    instant >= end - freeFor - busy && instant < end - freeFor,
                    cascading.get(instant),
                    late < tick,
                    true
                };
                int first = 0;
                while (!covers[first]) {
                    first++;
                }
                expected[first]++;
            }

            var fire = new Event.Fire(end, 1, 1, "task", 0, skew, 0, false, busy, freeFor, "other", busy, tick, step);
            assertThat(Attribution.split(fire, pauses, cascades))
                    .as("%s, paused %s, cascading %s", fire, paused, cascading)
                    .isEqualTo(
                            new Causes(expected[0], expected[1], expected[2], expected[3], expected[4], expected[5]));
        }
    }
}
