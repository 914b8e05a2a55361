package dev.tickswap.agent.source.netty;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.source.library.Gauges;
import dev.tickswap.core.config.SchedulerKind;
import io.netty.util.HashedWheelTimer;
import io.netty.util.TimerTask;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.GlobalEventExecutor;
import io.netty.util.concurrent.SingleThreadEventExecutor;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class NettyGaugesTest {
    private final CompletableFuture<Boolean> release = new CompletableFuture<>();

    @Test
    void aLoopShowsItsPendingTasksAndHowLongABlockedOneIsOverdue() throws Exception {
        var loop = new DefaultEventExecutor();
        try {
            Runnable beat = () -> {};
            for (int i = 0; i < 10; i++) {
                loop.scheduleWithFixedDelay(beat, 1, 2, HOURS);
            }
            loop.submit(() -> {}).get();
            var gauge = new EventLoop(loop, Gauges.probe(SchedulerKind.NETTY_LOOP));
            assertThat(gauge.isWatched(loop)).isTrue();

            assertThat(gauge.depth()).isEqualTo(10);
            assertThat(gauge.probe().workers()).hasSize(1);
            assertThat(Gauges.pending(gauge, 10))
                    .hasSize(10)
                    .allMatch(Gauges::isAboutAnHourAway)
                    .allMatch(timer -> timer.work() == beat && timer.period().equals(Duration.ofHours(-2)));
            assertThat(Gauges.pending(gauge, 5)).hasSize(5);
            assertThat(gauge.overdueNanos()).isZero();

            loop.execute(() -> {
                loop.schedule(beat, 0, HOURS);
                release.join();
            });
            await().until(() -> gauge.overdueNanos() > MILLISECONDS.toNanos(20));
        } finally {
            release.complete(true);
            loop.shutdownGracefully(0, 0, HOURS);
        }
    }

    @Test
    void theGlobalExecutorsOwnTaskIsNoTimer() {
        var gauge = new EventLoop(GlobalEventExecutor.INSTANCE, Gauges.probe(SchedulerKind.NETTY_LOOP));
        assertThat(gauge.isWatched(GlobalEventExecutor.INSTANCE)).isTrue();

        assertThat(gauge.depth()).isZero();
        assertThat(Gauges.pending(gauge, 10)).isEmpty();
    }

    @Test
    void aLoopWithAClockOfItsOwnIsListedAsUnseen() {
        Ticker stopped = Ticker.newMockTicker();
        var loop = new SingleThreadEventExecutor(null, (Executor) Runnable::run, true, 16, (task, owner) -> {}) {
            @Override
            public Ticker ticker() {
                return stopped;
            }

            @Override
            protected void run() {}
        };

        assertThat(new EventLoop(loop, Gauges.probe(SchedulerKind.NETTY_LOOP)).isWatched(loop))
                .isFalse();
        assertThat(Unseen.all()).containsKey("Netty's event loops with a clock of their own");
    }

    @Test
    void aWheelShowsItsPendingTasksAndHowLongABlockedOneIsOverdue() {
        var timer = new HashedWheelTimer(1, MILLISECONDS, 4);
        try {
            TimerTask idle = timeout -> {};
            for (int i = 0; i < 10; i++) {
                timer.newTimeout(idle, 1, HOURS);
            }
            var gauge = new Wheel(timer, Gauges.probe(SchedulerKind.NETTY_WHEEL));

            assertThat(gauge.depth()).isEqualTo(10);
            await().until(() -> Gauges.pending(gauge, 10).size() == 10);
            assertThat(Gauges.pending(gauge, 5))
                    .hasSize(5)
                    .allMatch(Gauges::isAboutAnHourAway)
                    .allMatch(each -> each.work() == idle);
            assertThat(gauge.overdueNanos()).isZero();

            // From the wheel's own thread, so that both are in a bucket before the first blocks it.
            timer.newTimeout(
                    first -> {
                        timer.newTimeout(timeout -> release.join(), 0, HOURS);
                        timer.newTimeout(idle, 0, HOURS);
                    },
                    0,
                    HOURS);
            await().until(() -> gauge.overdueNanos() > MILLISECONDS.toNanos(20));
        } finally {
            release.complete(true);
            timer.stop();
        }
    }
}
