package dev.tickswap.agent.trust.programs;

import static java.util.concurrent.TimeUnit.HOURS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.apache.kafka.server.util.timer.SystemTimer;
import org.apache.kafka.server.util.timer.TimerTask;

/** Uses a {@code SystemTimer} as the broker does, with a thread that advances its clock. */
final class KafkaApp implements TimerLibraries.App {
    private final Tally tally = new Tally();
    private final String name;
    private final SystemTimer timer;
    private final Thread reaper = new Thread(this::reap, "reaper");
    private final TimerTask early;
    private volatile boolean closing;

    KafkaApp(String name) {
        this.name = name;
        timer = new SystemTimer(name);
        reaper.start();
        early = add(new Tick(HOURS.toMillis(1)));
    }

    class Tick extends TimerTask {
        volatile boolean ran;

        Tick(long delayMillis) {
            super(delayMillis);
        }

        @Override
        public void run() {
            tally.fired.incrementAndGet();
            // As each of the broker's delayed operations does. It is no cancel.
            cancel();
            ran = true;
        }

        @Override
        public String toString() {
            return "a tick";
        }
    }

    final class Late extends Tick {
        Late() {
            super(0);
        }
    }

    final class Slow extends TimerTask {
        final Late late = new Late();

        Slow() {
            super(1);
        }

        @Override
        public void run() {
            add(late);
            tally.dawdle();
        }
    }

    final class Broken extends TimerTask {
        Broken() {
            super(1);
        }

        @Override
        public void run() {
            tally.fail();
        }
    }

    @Override
    public void run() throws Exception {
        early.cancel();
        add(new Broken());
        Slow slow = add(new Slow());
        Tally.until(() -> slow.late.ran);

        List<Tick> far = new ArrayList<>();
        for (int i = 0; i < TimerLibraries.DEPTH; i++) {
            far.add(add(new Tick(HOURS.toMillis(1))));
        }
        // Adding a task again cancels its earlier entry.
        add(far.get(0));
        Tally.result("size", timer.size());
        far.forEach(Tick::cancel);

        // These are past the finest level's 20 ms, and so come down by a cascade.
        List<Tick> near = new ArrayList<>();
        for (int i = 0; i < TimerLibraries.RACES; i++) {
            near.add(add(new Tick(i % 100)));
        }
        for (int i = 0; i < near.size(); i += 2) {
            near.get(i).cancel();
            if (i % 40 == 0) {
                Tally.pause(1);
            }
        }
        Tick last = add(new Tick(101));
        Tally.until(() -> last.ran);
        Tally.result("size at the end", timer.size());

        closing = true;
        reaper.join();
        timer.close();
        // Kafka's cancel does not say whether it took.
        tally.cancelled.set(tally.added.get() - tally.fired.get());
        try {
            add(new Tick(-HOURS.toMillis(1)));
        } catch (RejectedExecutionException e) {
            tally.rejected.incrementAndGet();
            Tally.result("the refusal names the task", e.getMessage().contains("a tick"));
        }
        tally.print(name);
    }

    private <T extends TimerTask> T add(T task) {
        timer.add(task);
        return tally.add(task);
    }

    private void reap() {
        try {
            while (!closing) {
                timer.advanceClock(10);
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
