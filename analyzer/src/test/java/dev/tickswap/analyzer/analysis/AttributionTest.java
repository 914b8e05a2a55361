package dev.tickswap.analyzer.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.analysis.skew.Attribution;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.Intervals;
import dev.tickswap.analyzer.analysis.skew.StoppedTime;
import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.core.event.Event;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AttributionTest {
    private static final int SPAN = 200;
    private static final long THREAD = 7;

    private final Random random = new Random(1);

    /** Makes up to five random spans, and returns their instants. */
    private BitSet spans(Intervals.SpanConsumer sink) {
        var instants = new BitSet();
        for (int i = random.nextInt(6); i > 0; i--) {
            int start = random.nextInt(SPAN);
            int end = start + random.nextInt(30);
            instants.set(start, end);
            sink.accept(start, end);
        }
        return instants;
    }

    @Test
    void everyNanosecondGoesToTheFirstCauseThatCoversIt() {
        for (int round = 0; round < 5_000; round++) {
            var stops = new StoppedTime();
            BitSet paused = spans((start, end) -> {
                stops.all.add(start, end);
                if (random.nextBoolean()) {
                    stops.commit();
                }
            });
            stops.commit();
            BitSet stalled = spans((start, end) -> stops.all.forEachGap(start, end, stops::addStall));
            stops.commit();
            var cascades = new Intervals();
            BitSet cascading = spans((start, end) -> stops.all.forEachGap(start, end, cascades::add));
            cascades.commit();
            // A thread that cascades is not waiting for memory.
            BitSet allocating = round % 2 == 0 && cascading.isEmpty()
                    ? spans((start, end) -> stops.add(new Event.AllocationStall(start, end - start, THREAD)))
                    : new BitSet();
            spans((start, end) -> stops.add(new Event.AllocationStall(start, end - start, THREAD + 1)));
            stops.commit();

            int end = random.nextInt(SPAN);
            int skew = random.nextInt(end + 1);
            int handOff = random.nextInt(3) == 0 ? random.nextInt(skew + 1) : 0;
            int busy = random.nextInt(skew - handOff + 1);
            int freeFor = random.nextInt(skew - handOff - busy + 1);
            int tick = random.nextInt(skew + 1);
            int step = random.nextInt(4) == 0 ? random.nextInt(skew + 1) : 0;
            int handedAt = end - handOff;

            long[] expected = new long[Cause.values().length];
            long forMemory = 0;
            for (int instant = end - skew; instant < end; instant++) {
                int late = instant - (end - skew);
                boolean waitsForMemory = allocating.get(instant) && !paused.get(instant) && !stalled.get(instant);
                boolean[] covers = {
                    late < step,
                    paused.get(instant) || waitsForMemory,
                    stalled.get(instant),
                    instant >= handedAt - freeFor - busy && instant < handedAt - freeFor,
                    cascading.get(instant) && instant < handedAt,
                    late < tick && instant < handedAt,
                    instant >= handedAt,
                    true
                };
                int first = 0;
                while (!covers[first]) {
                    first++;
                }
                expected[first]++;
                forMemory += waitsForMemory && late >= step ? 1 : 0;
            }

            var fire = Events.fire(
                    end, 1, 1, "task", 0, skew, 0, false, busy, freeFor, "other", busy, tick, step, handOff, false,
                    THREAD);
            Causes causes = Attribution.split(fire, stops, cascades);
            assertThat(Stream.of(Cause.values()).mapToLong(causes::nanos).toArray())
                    .as("%s, paused %s, stalled %s, cascading %s", fire, paused, stalled, cascading)
                    .isEqualTo(expected);
            assertThat(causes.allocationStallNanos()).isEqualTo(forMemory);
        }
    }
}
