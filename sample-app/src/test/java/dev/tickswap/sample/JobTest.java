package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Plays a broken scheduler, to show that the workloads' checks can fail. */
class JobTest {
    @ParameterizedTest
    @EnumSource
    void earlyRunFailsTheWorkload(Api api) {
        Run run = runOn(api);
        Job job = new Countdown(run).newJob();
        job.expectAfter(HOURS.toNanos(1), false);

        job.run();

        assertThatThrownBy(run::throwIfFailed).hasMessage("a task ran before its deadline");
    }

    @ParameterizedTest
    @EnumSource
    void secondRunOfAOneShotFailsTheWorkload(Api api) {
        Run run = runOn(api);
        Job job = new Countdown(run).newJob();
        job.expectAfter(0, false);
        job.run();
        run.throwIfFailed();

        job.run();

        assertThatThrownBy(run::throwIfFailed).hasMessage("a one-shot task ran twice");
    }

    @ParameterizedTest
    @EnumSource
    void runAfterATimelyCancelFailsTheWorkload(Api api) {
        Run run = runOn(api);
        Job job = new Countdown(run).newJob();
        job.expectAfter(HOURS.toNanos(1), false);
        job.queuedAs(new CompletableFuture<>());
        job.cancel();
        job.expectAfter(0, false);

        job.run();

        assertThatThrownBy(run::throwIfFailed).hasMessageContaining("although it was cancelled");
    }

    private static Run runOn(Api api) {
        return new Run(Arguments.parse(List.of("burst", "--api", api.toString())));
    }
}
