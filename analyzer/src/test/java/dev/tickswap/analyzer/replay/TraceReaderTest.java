package dev.tickswap.analyzer.replay;

import static dev.tickswap.analyzer.replay.ReplayTimer.NEVER;
import static dev.tickswap.analyzer.replay.Traffic.MS;
import static dev.tickswap.analyzer.replay.Traffic.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Totals;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TraceReaderTest {
    private final Traffic traffic = new Traffic();

    private record Stay(long add, long deadline, long cancel) {}

    @Test
    void aTimerIsDueWhenItWasDueAndNotWhenItRan() {
        traffic.created().fire(traffic.add(MS, 10 * MS), 18 * MS, 7 * MS).until(SECOND);
        assertThat(stays()).containsExactly(new Stay(MS, 11 * MS, NEVER));
        assertThat(traffic.trace().warnings()).isEmpty();
    }

    @Test
    void anAddWrittenAfterItsOwnFireIsOneTimer() {
        traffic.created().fire(traffic.add(3 * MS, 0), 2 * MS, 0).until(SECOND);
        assertThat(stays()).containsExactly(new Stay(2 * MS, 2 * MS, NEVER));
    }

    @Test
    void aCancelThatBeatALateWorkerStillKeepsTheTimerFromFiring() {
        traffic.created().cancel(traffic.add(0, MS), 50 * MS, false).until(SECOND);
        assertThat(traffic.play("engine=wheel").fired()).isZero();
    }

    @Test
    void aFixedRateCountsFromTheDeadlineAndAFixedDelayFromTheEndOfTheRun() {
        traffic.created().until(50 * MS);
        traffic.run(traffic.add(0, 10 * MS), 12 * MS, 2 * MS, 5 * MS, 100 * MS, true);
        traffic.run(traffic.add(MS, 19 * MS), 22 * MS, 2 * MS, 5 * MS, 100 * MS, false);
        assertThat(stays()).endsWith(new Stay(17 * MS, 110 * MS, NEVER), new Stay(27 * MS, 127 * MS, NEVER));
    }

    @Test
    void aTimerCountsInMillisecondsAndRearmsBeforeTheRun() {
        traffic.kind = "timer";
        traffic.created()
                .run(traffic.add(0, 10 * MS), 12 * MS, 2 * MS, 5 * MS, 100 * MS, false)
                .until(50 * MS);
        assertThat(stays()).containsExactly(new Stay(0, 10, NEVER), new Stay(12, 112, NEVER));
    }

    @Test
    void aPeriodicTaskThatThrewOrCancelledItselfIsNotRearmed() {
        long threw = traffic.created().add(0, MS);
        long quit = traffic.add(0, 10 * MS);
        traffic.run(threw, MS, 0, MS, 100 * MS, true).fail(threw, 2 * MS);
        traffic.run(quit, 10 * MS, 0, 2 * MS, 100 * MS, true)
                .cancel(quit, 11 * MS, false)
                .until(SECOND);
        assertThat(stays()).hasSize(2);
    }

    @Test
    void nothingFiresAfterItsSchedulerEnded() {
        traffic.created().add(0, 500 * MS);
        traffic.stats(100 * MS, "terminated", 0, 0).stats(SECOND, "terminated", 0, 0);
        assertThat(traffic.play("engine=heap"))
                .extracting(Counts::fired, Counts::peakQueue)
                .containsExactly(0L, 1L);
    }

    @Test
    void theLongestDelayDoesNotOverflow() {
        traffic.created().until(SECOND).add(MS, Long.MAX_VALUE);
        assertThat(traffic.play("engine=wheel").fired()).isZero();
    }

    @Test
    void theOrderOfEventsInTheFileDoesNotMatter() {
        traffic.created().steady(300, MS, 40 * MS).timeouts(300, true).until(SECOND);
        List<Stay> inOrder = stays();
        Collections.shuffle(traffic.events, new Random(1));
        assertThat(stays()).hasSize(600).isEqualTo(inOrder);
    }

    @Test
    void aRecordingMadeUnderCancelRemoveStillShowsWhatTheJdkWouldKeep() {
        traffic.cancelPolicy = "remove";
        traffic.created().timeouts(100, false).until(SECOND);
        assertThat(traffic.play("engine=jdk").peakQueue()).isEqualTo(100);
    }

    @Test
    void afterASwapToCancelRemoveTheJdkIsStillShownToKeepOnlyWhatItWould() {
        traffic.created().cancel(traffic.add(0, 9 * SECOND), MS, false).until(SECOND);
        traffic.generation = 1;
        traffic.cancelPolicy = "remove";
        traffic.until(SECOND)
                .cancel(traffic.add(2 * SECOND, 9 * SECOND), 3 * SECOND, false)
                .until(4 * SECOND);

        assertThat(traffic.trace().scripts().get(0).cancels)
                .extracting(timer -> timer.retained)
                .containsExactly(false, true);
        assertThat(traffic.trace().warnings()).singleElement().asString().contains("engine or policy changed");
    }

    @Test
    void aSwapOfTheSampleCopiesOnlyTheTimersAfterIt() {
        traffic.created().steady(40, MS, MS).until(SECOND);
        traffic.generation = 1;
        traffic.sample = 10;
        traffic.until(SECOND).until(3 * SECOND).add(2 * SECOND, MS);

        assertThat(stays()).hasSize(40 + 10);
    }

    @Test
    void firesKeptOutsideTheSampleAreNotTimersOfIt() {
        traffic.sample = 10;
        traffic.created().steady(40, MS, MS).until(SECOND);
        List<Stay> sampled = stays();
        traffic.job(traffic.older(), 500 * MS, 300 * MS, MS, 0, true);

        assertThat(stays()).hasSize(400).isEqualTo(sampled);
    }

    @Test
    void aJobThatWasHandedOffDoesNotHoldUpItsNextPeriod() {
        traffic.created()
                .job(traffic.add(0, 10 * MS), 12 * MS, 300 * MS, 100 * MS, 2 * MS, false)
                .until(SECOND);

        assertThat(stays()).endsWith(new Stay(10 * MS, 110 * MS, NEVER));
    }

    @Test
    void kindsThatNoEngineChangesAreCountedButNotPlayed() {
        traffic.kind = "netty-loop";
        traffic.totals = Totals.of(300, 300, 0);
        traffic.created().steady(300, MS, MS).until(SECOND);
        assertThatThrownBy(traffic::trace).hasMessageContaining("no engine can change those of netty-loop");

        traffic.scheduler = 2;
        traffic.kind = "executor";
        traffic.totals = Totals.of(100, 100, 0);
        traffic.created().steady(100, MS, MS).until(SECOND);
        traffic.events.add(new Event.Unseen(0, "Kotlin's delays", "a thread"));
        assertThat(traffic.trace().operations()).isEqualTo(200);
        assertThat(traffic.trace().reach()).contains("can change 25%", "200 of 800", "Kotlin's delays");
    }

    @Test
    void aLateStartGetsTheQueueThatItBeganWith() {
        traffic.stats(0, "running", 500, 200).fire(traffic.older(), 300 * MS, 0);
        traffic.cancel(traffic.older(), 400 * MS, false).until(SECOND);
        assertThat(traffic.play("engine=jdk"))
                .extracting(Counts::fired, Counts::peakQueue)
                .containsExactly(1L, 500L);
        assertThat(traffic.trace().warnings())
                .singleElement()
                .asString()
                .contains("started late, with 500 timers", "499 of them");
    }

    @Test
    void aSampledRecordingIsScaledBackToTheWholeQueue() {
        Counts whole = new Traffic()
                .created()
                .steady(20_000, MS / 10, SECOND)
                .until(4 * SECOND)
                .play("engine=wheel");
        traffic.sample = 50;
        Counts sampled =
                traffic.created().steady(400, 5 * MS, SECOND).until(4 * SECOND).play("engine=wheel");
        assertThat(sampled.fired()).isEqualTo(whole.fired());
        assertThat(sampled.peakQueue()).isCloseTo(whole.peakQueue(), withinPercentage(2));
        assertThat(sampled.moved()).isPositive().isCloseTo(whole.moved(), withinPercentage(2));
        assertThat(traffic.trace().warnings()).singleElement().asString().contains("sample=50", "estimate");
    }

    @Test
    void oneSampledPeriodicTaskDoesNotBecomeMany() {
        traffic.sample = 100;
        traffic.created().run(traffic.add(0, MS), MS, 0, 0, SECOND, true).until(500 * MS);
        assertThat(traffic.play("engine=jdk").peakQueue()).isOne();
    }

    @Test
    void pastTheLimitTheEarliestStretchIsKeptWhateverTheOrder() {
        traffic.created().steady(1_000, MS, MS / 2).until(SECOND);
        Collections.reverse(traffic.events);
        Trace trace = traffic.trace(200, "");
        assertThat(trace.operations()).isEqualTo(200);
        assertThat(trace.warnings())
                .singleElement()
                .asString()
                .contains("limit of 200 events", "first 100 ms of its 1 s");
    }

    @Test
    void aQueueThatBeginsOverTheLimitIsRefused() {
        traffic.stats(0, "running", 2_000_000_000, 0).steady(1, MS, MS);
        assertThatThrownBy(traffic::trace)
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContainingAll("2,000,000,000 timers already queued", "--max-events");
    }

    @Test
    void aFilterChoosesSchedulersAndNamesThemWhenNoneMatches() {
        traffic.created().steady(5, MS, MS).until(SECOND);
        traffic.scheduler = 2;
        traffic.name = "Sweeper";
        traffic.created().steady(3, MS, MS).until(SECOND);
        assertThat(traffic.trace(100, " sweep ").operations()).isEqualTo(6);
        assertThatThrownBy(() -> traffic.trace(100, "other")).hasMessageContainingAll("\"other\"", "pool", "Sweeper");
    }

    @Test
    void aRecordingWithoutTimersIsRefusedWithTheLikelyCause() {
        assertThatThrownBy(traffic.created().until(SECOND)::trace).hasMessageContaining("holds no timer to replay");
        traffic.sample = 1_000;
        assertThatThrownBy(traffic.until(2 * SECOND)::trace).hasMessageContaining("sample=1000");
    }

    private List<Stay> stays() {
        return Arrays.stream(traffic.trace().scripts().get(0).adds)
                .map(timer -> new Stay(timer.addTime, timer.deadline, timer.cancelTime))
                .toList();
    }
}
