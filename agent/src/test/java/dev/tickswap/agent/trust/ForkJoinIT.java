package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tickswap.agent.trust.programs.ForkJoinTimers;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ForkJoinIT {
    private static final String ONCE = "ForkJoinTimers$Once";
    private static final String TIMEOUT = "java.util.concurrent.CompletableFuture$Timeout";

    @TempDir
    Path folder;

    static Stream<Jdk> jdks() {
        return Jdk.all().stream().filter(jdk -> jdk.feature() >= 25);
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("jdks")
    void countsEqualTheProgramsOwnAndVirtualThreadsAreLeftAlone(Jdk jdk) throws Exception {
        var launch = new Launch(jdk, folder).agent("engine=wheel").brief();

        long raceRuns = Long.parseLong(
                launch.run(ForkJoinTimers.class).succeededQuietly().out().strip());

        Recorded recorded = launch.recorded();
        assertThat(recorded.schedulers())
                .hasSize(5)
                .allMatch(stats -> stats.getString("kind").equals("fork-join"));
        assertEveryEnding(recorded, recorded.scheduler("ForkJoinPool-1"));
        recorded.showsTotals(
                recorded.scheduler("ForkJoinPool-2"), ForkJoinTimers.RACES, raceRuns, ForkJoinTimers.RACES - raceRuns);
        RecordedEvent late = recorded.events("TimerFire", recorded.scheduler("ForkJoinPool-3"))
                .get(0);
        assertThat(late.getDuration("handOff"))
                .isBetween(Duration.ofMillis(ForkJoinTimers.BUSY_MILLIS), late.getDuration("skew"));
        RecordedEvent piled = recorded.scheduler("ForkJoinPool-4");
        recorded.showsTotals(piled, ForkJoinTimers.PILED, 0, 0);
        assertThat(recorded.events("SchedulerStats", piled))
                .anyMatch(stats -> stats.getInt("depth") == ForkJoinTimers.PILED);
        assertThat(piled.getInt("depth")).isZero();
        assertFutures(recorded);
        assertThat(recorded.unseen()).containsOnlyKeys("virtual threads' sleeps and timed waits");
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("jdks")
    void anAttachSeesOlderTimers(Jdk jdk) throws Exception {
        var launch = new Launch(jdk, folder).brief();

        launch.runAttaching(ForkJoinTimers.Attached.class, "engine=jdk").succeededQuietly();

        Recorded recorded = launch.recorded();
        RecordedEvent old = recorded.scheduler("ForkJoinPool-1");
        assertThat(recorded.tasks("TimerFire", old)).hasSizeGreaterThan(2).containsOnly("ForkJoinTimers$Beat");
        assertThat(recorded.tasks("TimerCancel", old)).containsExactly(ONCE, "ForkJoinTimers$Beat");
        assertThat(old.getString("state")).isEqualTo("terminated");
        assertFutures(recorded);
    }

    private static void assertEveryEnding(Recorded recorded, RecordedEvent pool) {
        recorded.showsTotals(pool, 54, 27, 31);
        assertThat(pool.getString("state")).isEqualTo("terminated");
        assertThat(pool.getLong("rejected")).isEqualTo(1);
        assertThat(pool.getLong("failed")).isEqualTo(2);
        assertThat(recorded.tasks("TimerFire", pool))
                .containsOnly(ONCE, "ForkJoinTimers.answer", "ForkJoinTimers.fail", "ForkJoinTimers$Dying");
        assertThat(recorded.tasks("TimerCancel", pool)).containsOnly(ONCE, "ForkJoinTimers$Beat");
        assertThat(recorded.events("TaskFailed", pool))
                .extracting(event -> event.getString("exception"), event -> event.getBoolean("periodic"))
                .containsOnly(tuple("java.lang.IllegalStateException", false), tuple("java.lang.AssertionError", true));
        List<Long> added = ids(recorded.events("TimerAdd", pool));
        assertThat(added)
                .doesNotHaveDuplicates()
                .containsAll(ids(recorded.events("TimerFire", pool)))
                .containsAll(ids(recorded.events("TimerCancel", pool)));
        assertThat(recorded.events("TimerAdd", pool).get(0).getDuration("delay"))
                .isEqualTo(Duration.ofHours(1));
        assertThat(recorded.events("TimerFire", pool))
                .allMatch(fire -> fire.getDuration("skew").toMinutes() == 0)
                .anyMatch(fire -> fire.getLong("skew") > 0)
                .anyMatch(fire -> fire.getBoolean("fixedRate") && fire.getLong("period") == 2_000_000);
    }

    private static void assertFutures(Recorded recorded) {
        RecordedEvent common = recorded.scheduler("ForkJoinPool.commonPool");
        assertThat(List.of(common.getLong("added"), common.getLong("fired"), common.getLong("cancelled")))
                .containsExactly(33L, 13L, 20L);
        assertThat(common.getInt("depth")).isZero();
        assertThat(recorded.tasks("TimerFire", common))
                .contains(ONCE)
                .filteredOn(TIMEOUT::equals)
                .hasSize(11);
        assertThat(recorded.tasks("TimerCancel", common)).hasSize(20).containsOnly(TIMEOUT);
        assertThat(recorded.events("TaskSite"))
                .anyMatch(site -> site.getString("task").equals(TIMEOUT)
                        && site.getString("site").contains("ForkJoinTimers.futures"));
    }

    private static List<Long> ids(List<RecordedEvent> events) {
        return events.stream().map(event -> event.getLong("timerId")).toList();
    }
}
