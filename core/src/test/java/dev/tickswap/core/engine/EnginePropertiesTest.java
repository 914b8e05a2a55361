package dev.tickswap.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Every engine against the model in {@link Rig}, which checks each step. */
class EnginePropertiesTest {
    private static final long DAY = 86_400_000_000_000L;

    @Provide
    Arbitrary<Geometry> geometries() {
        return Arbitraries.of(
                new Geometry(1_000_000, List.of(256, 64, 64, 64, 64)),
                new Geometry(1, List.of(2, 2, 2)),
                new Geometry(10, List.of(4, 4)),
                new Geometry(7, List.of(60, 60, 24)),
                new Geometry(1_000, List.of(130)),
                new Geometry(3_600_000_000_000L, List.of(1_024, 1_024, 1_024, 1_024)));
    }

    /** Clocks that are about to wrap around, among others. */
    @Provide
    Arbitrary<Long> starts() {
        return Arbitraries.of(0L, -5L, Long.MIN_VALUE, Long.MAX_VALUE, Long.MAX_VALUE - 1_000, Long.MAX_VALUE - DAY);
    }

    @Property(tries = 120, seed = "1", shrinking = ShrinkingMode.OFF)
    void everyEngineFollowsTheModel(
            @ForAll("geometries") Geometry geometry, @ForAll("starts") long start, @ForAll long seed) {
        for (EngineKind kind : EngineKind.values()) {
            var rig = new Rig(kind, geometry.tickNanos(), geometry.slots(), start);
            var random = new Random(seed);
            for (int step = 0; step < 400; step++) {
                step(rig, geometry, random);
                assertThat(rig.engine.size()).as("%s", kind).isEqualTo(rig.pending.size());
            }
            rig.checkContents();
            rig.runDry();
            assertThat(rig.engine.size()).isZero();
        }
    }

    private static void step(Rig rig, Geometry geometry, Random random) {
        int choice = random.nextInt(200);
        if (choice < 70) {
            rig.add(span(geometry, random));
        } else if (choice < 75) {
            rig.add(-span(geometry, random));
        } else if (choice < 77) {
            long delay = span(geometry, random);
            for (int count = random.nextInt(700); count > 0; count--) {
                rig.add(delay + (random.nextBoolean() ? 0 : span(geometry, random)));
            }
        } else if (choice < 79) {
            flood(rig, geometry, random);
        } else if (choice < 105) {
            for (int count = choice < 81 ? rig.pending.size() * 19 / 20 : 1;
                    count > 0 && !rig.pending.isEmpty();
                    count--) {
                rig.remove(rig.pending.get(random.nextInt(rig.pending.size())));
            }
        } else if (choice < 108 && !rig.pending.isEmpty()) {
            rig.removeLast();
        } else if (choice < 145) {
            Entry fired = rig.poll();
            if (fired != null && random.nextBoolean()) {
                rig.requeue(fired, span(geometry, random) - geometry.tickNanos());
            }
        } else if (choice < 165) {
            rig.now += span(geometry, random);
        } else if (choice < 170) {
            rig.now -= span(geometry, random);
        } else if (choice < 180) {
            rig.engine.advance(rig.now);
        } else if (choice < 190) {
            // Leaves a cascade half done.
            rig.engine.cascade(rig.now);
        } else if (choice < 196) {
            rig.checkPeek();
        } else if (choice < 199) {
            rig.checkContents();
        } else {
            int oneIn = 1 + random.nextInt(4);
            rig.removeIf(entry -> entry.sequence % oneIn == 0);
        }
    }

    /** Timers within a tick of now, mostly in order, with ties and stragglers. */
    private static void flood(Rig rig, Geometry geometry, Random random) {
        rig.engine.advance(rig.now);
        long stride = Math.max(1, geometry.tickNanos() / 1_000);
        for (int index = 0; index < 200; index++) {
            rig.add(stride * (random.nextInt(10) == 0 ? random.nextInt(index + 1) : index));
        }
    }

    /** A span on or beside a level's boundary, or anywhere within some level or a little beyond the last. */
    private static long span(Geometry geometry, Random random) {
        long width = geometry.tickNanos();
        for (int slots :
                geometry.slots().subList(0, random.nextInt(geometry.slots().size() + 1))) {
            width = (long) Math.min(60.0 * DAY, (double) width * slots);
        }
        return random.nextBoolean() ? width * random.nextInt(3) + random.nextInt(3) - 1 : random.nextLong(3 * width);
    }
}
