package dev.tickswap.core.store;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.engine.Engine;
import dev.tickswap.core.engine.Entry;
import dev.tickswap.core.engine.Geometry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class AutoTickTest {
    private static final long MILLI = MILLISECONDS.toNanos(1);
    private static final long SECOND = SECONDS.toNanos(1);

    @Test
    void timersThatFireAreHardlyMovedOnceTheFinestLevelReachesThem() {
        var fixed = new Traffic("tick=1ms");
        var fitted = new Traffic("tick=auto");

        fixed.run(20 * SECOND, 5 * SECOND, 0);
        fitted.run(20 * SECOND, 5 * SECOND, 0);

        assertThat(fitted.changes).hasSize(1);
        assertThat(fitted.moved).isLessThan(fixed.moved / 4);
    }

    @Test
    void timeoutsThatAreCancelledLeaveTheGeometryAlone() {
        var traffic = new Traffic("tick=auto");

        traffic.run(20 * SECOND, 5 * SECOND, 0.97);

        assertThat(traffic.changes).isEmpty();
    }

    @Test
    void itGoesBackWhenASmallQueueTurnsToCancelling() {
        var traffic = new Traffic("tick=auto");

        traffic.run(3 * SECOND, 5 * SECOND, 0);
        traffic.run(3 * SECOND, 5 * SECOND, 1);

        assertThat(traffic.changes).hasSize(2).last().isEqualTo(traffic.first);
    }

    @Test
    void trafficThatKeepsChangingGetsEverFewerChanges() {
        var traffic = new Traffic("tick=auto");

        for (int phase = 0; phase < 100; phase++) {
            traffic.run(1_200 * MILLI, 2 * SECOND, phase % 2);
        }

        // Pauses of 1, 2, 4 and so on up to 32 s fit into two minutes.
        assertThat(traffic.changes).hasSizeBetween(4, 7);
    }

    /** A thousand adds a second and a worker, beside a sorted set that says what must fire next. */
    private static final class Traffic extends Entry.Access implements TimerStore.Owner<Entry> {
        final List<Geometry> changes = new ArrayList<>();
        final Geometry first;
        long moved;

        private final TreeSet<Entry> model = new TreeSet<>(
                Comparator.comparingLong((Entry entry) -> entry.deadline).thenComparingLong(entry -> entry.sequence));
        private final SplittableRandom random = new SplittableRandom(1);
        private final TimerStore<Entry> store;
        private long now;

        Traffic(String options) {
            Settings settings = Options.parse(options).settingsFor(SchedulerKind.EXECUTOR, List.of());
            first = new Geometry(settings.tickNanos(), settings.slots());
            store = new TimerStore<>(this, this, NANOSECONDS, settings, newEngine(settings, 0), 0);
        }

        void run(long nanos, long leastDelayNanos, double shareCancelled) {
            for (long end = now + nanos; now < end; now += MILLI) {
                store.advance(now);
                var entry = new Entry();
                entry.deadline = now + leastDelayNanos + random.nextInt(100) * MILLI;
                entry.sequence = now;
                store.add(entry);
                if (random.nextDouble() < shareCancelled) {
                    assertThat(store.remove(entry)).isTrue();
                } else {
                    model.add(entry);
                }
                fireWhatIsDue();
            }
        }

        private void fireWhatIsDue() {
            do {
                for (Entry due = store.pollDue(now); due != null; due = store.pollDue(now)) {
                    assertThat(due).isSameAs(model.pollFirst());
                    assertThat(due.deadline).isEqualTo(now);
                }
            } while (store.work(now));
            assertThat(store.size).isEqualTo(model.size());
            assertThat(model.isEmpty() || model.first().deadline > now).isTrue();
        }

        @Override
        public Engine<Entry> newEngine(Settings settings, long time) {
            return settings.newEngine(this, (level, timers) -> moved += timers, NANOSECONDS, time);
        }

        @Override
        public void refitting(Geometry geometry) {
            changes.add(geometry);
        }
    }
}
