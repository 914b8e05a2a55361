package dev.tickswap.agent.trust.programs;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.TimerTask;
import java.util.ArrayList;
import java.util.List;

/** Uses a {@code HashedWheelTimer} of eight buckets, so that far timers are passed over. */
final class NettyWheelApp implements TimerLibraries.App {
    private final Tally tally = new Tally();
    private final String name;
    private final HashedWheelTimer wheel;
    private final Timeout early;

    NettyWheelApp(String name) {
        this.name = name;
        wheel = new HashedWheelTimer(task -> new Thread(task, name), 2, MILLISECONDS, 8);
        early = add(new Tick(), HOURS.toMillis(1));
    }

    class Tick implements TimerTask {
        @Override
        public void run(Timeout timeout) {
            tally.fired.incrementAndGet();
        }
    }

    final class Late extends Tick {}

    final class Slow implements TimerTask {
        @Override
        public void run(Timeout timeout) {
            add(new Late(), 0);
            tally.dawdle();
        }
    }

    final class Broken implements TimerTask {
        @Override
        public void run(Timeout timeout) {
            tally.fail();
        }
    }

    @Override
    public void run() {
        tally.cancel(early.cancel());
        add(new Broken(), 1);
        Timeout slow = add(new Slow(), 1);
        settle();
        Tally.result("a cancel after the run", slow.cancel() + " " + slow.isExpired());

        List<Timeout> far = new ArrayList<>();
        for (int i = 0; i < TimerLibraries.DEPTH; i++) {
            far.add(add(new Tick(), HOURS.toMillis(1)));
        }
        Timeout roundsLater = add(new Tick(), 50);
        Tally.until(roundsLater::isExpired);
        far.forEach(timeout -> tally.cancel(timeout.cancel()));

        List<Timeout> near = new ArrayList<>();
        for (int i = 0; i < TimerLibraries.RACES; i++) {
            near.add(add(new Tick(), 0));
        }
        for (int i = 0; i < near.size(); i += 2) {
            tally.cancel(near.get(i).cancel());
        }
        settle();

        Tally.result("left at the stop", wheel.stop().size());
        try {
            add(new Tick(), 1);
        } catch (IllegalStateException e) {
            tally.rejected.incrementAndGet();
            Tally.result("after the end", e);
        }
        tally.print(name);
    }

    private Timeout add(TimerTask task, long delayMillis) {
        return tally.add(wheel.newTimeout(task, delayMillis, MILLISECONDS));
    }

    private void settle() {
        Tally.until(() -> tally.fired.get() + tally.cancelled.get() == tally.added.get());
    }
}
