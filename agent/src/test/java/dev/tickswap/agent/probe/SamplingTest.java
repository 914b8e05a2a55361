package dev.tickswap.agent.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tickswap.core.config.Settings;
import dev.tickswap.core.event.Sample;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplingTest {
    private static final int STEPS = 100;

    private long nowNanos;
    private final List<Load> loads = new ArrayList<>();
    private final EventBudgets budget = new EventBudgets(() -> nowNanos);

    /** One scheduler, with so many adds of one-shots and runs of one periodic timer a second. */
    private final class Load {
        final SchedulerTotals totals = new SchedulerTotals();
        final Sampling sampling;
        int adds;
        final int runs;
        long timers;
        long writtenAdds;
        long weighedAdds;
        long writtenRuns;
        long weighedRuns;

        Load(int option, int adds, int runs) {
            this.sampling = new Sampling(loads.size(), totals, budget, option);
            this.adds = adds;
            this.runs = runs;
            loads.add(this);
        }

        void step() {
            for (int i = 0; i < adds / STEPS; i++) {
                totals.countQueued(true, 1);
                int weight = sampling.pick(++timers, false);
                writtenAdds += Math.min(1, weight);
                weighedAdds += weight;
            }
            for (int i = 0; i < runs / STEPS; i++) {
                totals.countQueued(true, 1);
                int weight = sampling.pickRun(0, true, nowNanos);
                writtenRuns += Math.min(1, weight);
                weighedRuns += weight;
            }
        }
    }

    /** Returns the events written in that time. */
    private long run(int seconds) {
        long before = written();
        for (int step = 1; step <= seconds * STEPS; step++) {
            nowNanos += 1_000_000_000 / STEPS;
            loads.forEach(Load::step);
            if (step % STEPS == 0) {
                budget.rebalance(loads.stream().map(load -> load.sampling).toList());
            }
        }
        return written() - before;
    }

    private long written() {
        return loads.stream()
                .mapToLong(load -> load.writtenAdds + load.writtenRuns)
                .sum();
    }

    private void limit(long perSecond) {
        budget.setLimit(perSecond);
        loads.forEach(load -> load.sampling.refresh());
    }

    @Test
    void autoKeepsEverythingWithinTheBudget() {
        var load = new Load(Settings.SAMPLE_AUTO, 4_000, 900);

        assertThat(run(30)).isEqualTo(30 * 4_900);
        assertThat(load.sampling.takePeakWeight()).isEqualTo(1);
        assertThat(load.sampling.takePeakRunWeight()).isZero();
    }

    @Test
    void aFloodIsThinnedAndItsNeighboursAreNot() {
        var flooded = new Load(Settings.SAMPLE_AUTO, 1_000_000, 100);
        var quiet = new Load(Settings.SAMPLE_AUTO, 200, 0);

        assertThat(run(1)).isLessThan(18_000);
        long quietBefore = quiet.writtenAdds;
        long runsBefore = flooded.writtenRuns;
        assertThat(run(10)).isBetween(10_000L, 50_000L);

        assertThat(quiet.writtenAdds - quietBefore).isEqualTo(2_000);
        assertThat(flooded.writtenRuns - runsBefore).isEqualTo(1_000);
        assertThat(flooded.weighedAdds).isCloseTo(11_000_000, withinPercentage(5));
    }

    @Test
    void everythingIsKeptAgainAfterTheFlood() {
        var load = new Load(Settings.SAMPLE_AUTO, 500_000, 0);
        run(2);
        load.adds = 1_000;
        run(1);

        assertThat(run(3)).isEqualTo(3_000);
    }

    @Test
    void thousandsOfBusySchedulersShareTheBudget() {
        for (int i = 0; i < 2_000; i++) {
            new Load(Settings.SAMPLE_AUTO, 200, 100);
        }

        assertThat(run(1)).isLessThan(30_000);
        assertThat(run(5)).isBetween(5_000L, 25_000L);
        assertThat(loads.stream().mapToLong(load -> load.weighedRuns).sum()).isCloseTo(1_200_000, withinPercentage(10));
    }

    @Test
    void onePeriodicTimerOverTheBudgetIsSampledRunByRun() {
        var load = new Load(Settings.SAMPLE_AUTO, 0, 100_000);

        assertThat(run(10)).isLessThan(60_000);
        assertThat(load.weighedRuns).isCloseTo(1_000_000, withinPercentage(5));
        assertThat(load.sampling.takePeakRunWeight()).isGreaterThan(1);
    }

    @Test
    void aWideLimitLeavesBothSortsOfSchedulerAsTheyWere() {
        var fixed = new Load(1, 100_000, 0);
        var auto = new Load(Settings.SAMPLE_AUTO, 100_000, 0);
        limit(1_000_000);
        run(5);

        assertThat(fixed.writtenAdds).isEqualTo(500_000);
        assertThat(auto.writtenAdds).isLessThan(35_000);
    }

    @Test
    void aLimitOverridesTheOptionDownToNothing() {
        new Load(1, 100_000, 0);
        assertThat(run(1)).isEqualTo(100_000);

        limit(1_000);
        run(1);
        assertThat(run(5)).isBetween(1L, 5_000L);

        limit(0);
        assertThat(run(2)).isZero();

        limit(EventBudgets.NO_LIMIT);
        assertThat(run(1)).isEqualTo(100_000);
    }

    /** An option of 0 is not given, and -1 is auto. A weight of 0 stands for no bound. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            # option, --sample N, --sample auto, record, others, least, most
            0, 0, false, true, false, 1, 1
            0, 0, false, false, true, 1, 0
            0, 0, true, true, false, 1, 1
            -1, 0, false, true, false, 1, 0
            1, 0, false, false, true, 1, 1
            100, 0, false, true, true, 100, 100
            100, 1, false, true, false, 1, 1
            1, 0, true, false, false, 1, 0
            0, 50, false, false, false, 50, 50
            0, 50, false, false, true, 1, 50
            """)
    void theFinestWishIsMet(int option, int finest, boolean auto, boolean record, boolean others, int least, int most) {
        var demand = new Demand(finest == 0 ? Sample.NONE : finest, auto, record, others);

        assertThat(List.of(demand.least(option), demand.most(option)))
                .containsExactly(least, most == 0 ? Sample.NONE : most);
    }
}
