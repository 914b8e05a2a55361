package dev.tickswap.agent.source.kafka;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tickswap.agent.source.library.Gauges;
import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.core.config.SchedulerKind;
import org.apache.kafka.server.util.timer.SystemTimer;
import org.apache.kafka.server.util.timer.TimerTask;
import org.apache.kafka.server.util.timer.TimerTaskEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaTimerTest {
    private static final class Idle extends TimerTask {
        Idle(long delayMillis) {
            super(delayMillis);
        }

        @Override
        public void run() {}
    }

    @Test
    void aTimerShowsItsPendingTasksAndHowLongOneIsOverdueWhenNothingAdvancesItsClock() {
        try (var timer = new SystemTimer("Fetch")) {
            for (int i = 0; i < 10; i++) {
                timer.add(new Idle(HOURS.toMillis(1)));
            }
            Object counter = LibraryField.ofObject("taskCounter").read(timer);
            var gauge = new KafkaTimer(counter, Gauges.probe(SchedulerKind.KAFKA));
            gauge.describe(timer, KafkaTimer.nameOf(timer));

            assertThat(gauge.probe().name()).isEqualTo("Fetch");
            assertThat(gauge.depth()).isEqualTo(10);
            assertThat(Gauges.pending(gauge, 10))
                    .hasSize(10)
                    .allMatch(Gauges::isAboutAnHourAway)
                    .allMatch(each -> each.work() instanceof Idle);
            assertThat(Gauges.pending(gauge, 5)).hasSize(5);
            assertThat(gauge.overdueNanos()).isZero();

            timer.add(new Idle(2));
            await().until(() -> gauge.overdueNanos() > MILLISECONDS.toNanos(20));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -5_000, Long.MAX_VALUE})
    void aDelayThatIsNegativeOrWrapsIsDueFromItsAdd(long delayMillis) {
        long addedMillis = 1_000;
        var entry = new TimerTaskEntry(new Idle(delayMillis), addedMillis + delayMillis);

        assertThat(Entries.dueInNanos(entry, MILLISECONDS.toNanos(addedMillis) + 7))
                .isEqualTo(-7);
    }
}
