package dev.tickswap.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EngineTest {
    private static final long MILLI = 1_000_000;
    private static final long SECOND = 1_000 * MILLI;
    private static final long DAY = 86_400 * SECOND;

    @ParameterizedTest
    @EnumSource
    void aDelayOf292YearsStaysBehindOthersWhenTheCursorIsStale(EngineKind kind) {
        var rig = new Rig(kind);
        Entry soon = rig.add(20 * SECOND);
        rig.now += 19 * SECOND;
        rig.add(Long.MAX_VALUE);
        rig.checkPeek();
        assertThat(rig.poll()).isNull();
        rig.now += SECOND;
        assertThat(rig.poll()).isSameAs(soon);
        assertThat(rig.poll()).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void equalMillisecondsKeepTheirOrderBetweenTheEarliestAndLatestDates(EngineKind kind) {
        long today = 1_800_000_000_000L;
        var rig = new Rig(kind, MILLI, kind.defaultSlots(), today, TimeUnit.MILLISECONDS);
        rig.add(Long.MAX_VALUE - 1 - today);
        rig.add(-today - 1);
        for (int index = 0; index < 3_000; index++) {
            rig.add(index * 7 % 5 * 200L);
        }
        int fired = 0;
        for (; rig.now <= today + 800; rig.now += 100) {
            while (rig.poll() != null) {
                fired++;
            }
        }
        assertThat(fired).isEqualTo(3_001);
        rig.checkPeek();
    }

    @ParameterizedTest
    @EnumSource
    void anotherEnginesTimerIsNotHere(EngineKind kind) {
        var rig = new Rig(kind);
        rig.add(SECOND);
        Entry stranger = new Rig(kind).add(SECOND);
        assertThat(rig.engine.contains(stranger)).isFalse();
        assertThat(rig.engine.remove(stranger)).isFalse();
        rig.checkContents();
    }

    @ParameterizedTest
    @EnumSource(names = {"WHEEL", "HASHED_WHEEL"})
    void aLongGapTakesAFewWakeUps(EngineKind kind) {
        for (long delay : new long[] {5 * MILLI, DAY, 48 * DAY, 400 * DAY}) {
            var rig = new Rig(kind);
            rig.add(delay + 12_345_678);
            assertThat(rig.runDry()).isBetween(1, 5);
        }
    }

    @Test
    void aFloodInOrderKeepsTheHeapSmallAndItsOrderThroughCancels() {
        var rig = new Rig(EngineKind.WHEEL);
        for (int index = 0; index < 5_000; index++) {
            rig.now += 1_000;
            rig.engine.advance(rig.now);
            rig.add(0);
        }
        assertThat(((WheelEngine<Entry>) rig.engine).near.size()).isEqualTo(Fifo.MIN_HEAP);
        rig.pending.stream().filter(entry -> entry.sequence % 9 != 0).toList().forEach(rig::remove);
        rig.checkContents();
        assertThat(rig.runDry()).isZero();
    }

    @Test
    void theAddsToAGrowingBucketAskForAWorkerWhenItMustBeginToMove() {
        for (long delay : new long[] {100 * MILLI, 20 * SECOND}) {
            var rig = new Rig(EngineKind.WHEEL);
            long asked = Long.MAX_VALUE;
            for (int index = 0; index < 3_000; index++) {
                var entry = new Entry();
                entry.deadline = delay;
                asked = Math.min(asked, rig.engine.add(entry));
                assertThat(asked).isEqualTo(Math.min(delay, rig.engine.idleTime(0)));
            }
        }
    }

    @Test
    void aTimerInTheFinestLevelTakesOneWakeUp() {
        var rig = new Rig(EngineKind.WHEEL);
        for (int index = 1; index <= 100; index++) {
            rig.add(index * 2L * MILLI + 300);
        }
        assertThat(rig.runDry()).isEqualTo(100);
        assertThat(rig.batches).isEmpty();
    }

    @Test
    void aLargeBucketComesDownInBatchesBeforeItIsDue() {
        var rig = new Rig(EngineKind.WHEEL);
        var random = new Random(1);
        for (int index = 0; index < 50_000; index++) {
            rig.add(512 * MILLI + random.nextLong(256 * MILLI));
        }
        rig.now += rig.engine.idleTime(rig.now);
        assertThat(rig.now).isLessThan(490 * MILLI);
        assertThat(rig.engine.cascade(rig.now)).isTrue();

        Entry heartbeat = rig.add(MILLI);
        rig.now += MILLI;
        assertThat(rig.pollDue()).as("in mid-cascade").isSameAs(heartbeat);

        while (rig.engine.cascade(rig.now)) {
            assertThat(rig.engine.size()).isEqualTo(50_000);
        }
        assertThat(rig.batches).allSatisfy(moved -> assertThat(moved).isBetween(1, 4_096));
        assertThat(rig.batches.stream().mapToInt(moved -> moved).sum()).isEqualTo(50_000);
    }

    @Test
    void aHashedWheelCountsOnlyTheTimersOfLaterRounds() {
        var rig = new Rig(EngineKind.HASHED_WHEEL);
        for (int round = 0; round < 4; round++) {
            rig.add(10 * MILLI + round * 512L * MILLI);
        }
        rig.runDry();
        assertThat(rig.batches).containsExactly(3, 2, 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"WHEEL", "HASHED_WHEEL"})
    void peekingWhileTheOldestIsCancelledReadsEachTimerAFewTimes(EngineKind kind) {
        var rig = new Rig(kind);
        var oldestFirst = new ArrayDeque<Entry>();
        for (int index = 0; index < 20_000; index++) {
            oldestFirst.add(rig.add(30 * SECOND));
        }
        for (int index = 0; index < 20_000; index++) {
            rig.checkPeek();
            rig.remove(oldestFirst.remove());
            oldestFirst.add(rig.add(30 * SECOND));
        }
        assertThat(rig.reads).isLessThan(3 * 40_000);
    }
}
