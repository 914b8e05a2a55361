package dev.tickswap.analyzer.recording;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplingIT {
    private static final int EACH = 10_000;
    private static final int RUNS = 3;
    private static final int FAILURES = 50;
    private static final long BLOCK_MILLIS = 100;

    @TempDir
    Path folder;

    private final List<Event> events = new ArrayList<>();

    /** Schedules, in strict rotation, a timer that fires, one that is cancelled, and one that runs three times. */
    public static final class Rotation {
        private static final Semaphore RAN = new Semaphore(0);
        private static final ScheduledThreadPoolExecutor POOL = new ScheduledThreadPoolExecutor(1);

        static class Once extends TimerTask {
            @Override
            public void run() {
                RAN.release();
            }
        }

        static final class Never extends Once {}

        static final class Thrice extends Once {
            volatile Future<?> future;
            private int runs;

            @Override
            public void run() {
                if (++runs == RUNS) {
                    cancel();
                    stopInPool();
                    RAN.release();
                }
            }

            synchronized void startInPool() {
                future = POOL.scheduleAtFixedRate(this, 1, 1, MILLISECONDS);
            }

            private synchronized void stopInPool() {
                if (future != null) {
                    future.cancel(false);
                }
            }
        }

        public static void main(String[] args) throws InterruptedException {
            Timer timer = args[0].equals("timer") ? new Timer(true) : null;
            for (int index = 0; index < EACH; index++) {
                if (timer == null) {
                    POOL.schedule(new Once(), 1, MILLISECONDS);
                    POOL.schedule(new Never(), 1, HOURS).cancel(false);
                    new Thrice().startInPool();
                } else {
                    timer.schedule(new Once(), 1);
                    var never = new Never();
                    timer.schedule(never, HOURS.toMillis(1));
                    never.cancel();
                    timer.scheduleAtFixedRate(new Thrice(), 1, 1);
                }
            }
            RAN.acquire(2 * EACH);
            awaitIdle(timer);
            System.exit(0);
        }

        /** A run's event is written after the run, so only a later task shows that it has been. */
        private static void awaitIdle(Timer timer) throws InterruptedException {
            Runnable last = RAN::release;
            if (timer == null) {
                POOL.execute(last);
            } else {
                timer.schedule(
                        new TimerTask() {
                            @Override
                            public void run() {
                                last.run();
                            }
                        },
                        0);
            }
            RAN.acquire();
        }
    }

    /** Holds its one worker up, with tasks that throw waiting behind. */
    public static final class Trouble {
        public static void main(String[] args) throws InterruptedException {
            var pool = new ScheduledThreadPoolExecutor(1);
            var release = new Semaphore(0);
            pool.execute(release::acquireUninterruptibly);
            while (!release.hasQueuedThreads()) {
                Thread.sleep(1);
            }
            for (int index = 0; index < FAILURES; index++) {
                pool.execute(() -> {
                    throw new IllegalStateException();
                });
            }
            Thread.sleep(BLOCK_MILLIS);
            release.release();
            pool.shutdown();
        }
    }

    @ParameterizedTest
    @CsvSource({"wheel, executor", "wheel, timer", "jdk, executor", "jdk, timer"})
    void keepsWholeTimersEvenlyAndCountsThemAll(String engine, String kind) throws Exception {
        record("sample=12,engine=" + engine, Rotation.class, kind);

        Event.Stats last = all(Event.Stats.class)
                .filter(stats -> stats.kind().toString().equals(kind))
                .max(Comparator.comparingLong(Event::timeNanos))
                .orElseThrow();
        assertThat(last.setup()).extracting(Setup::engine, Setup::sample).containsExactly(engine, 12);
        assertThat(last.totals())
                .extracting(Totals::added, Totals::fired, Totals::cancelled)
                .containsExactly(3L * EACH + 1, (1L + RUNS) * EACH + 1, 2L * EACH);

        Map<String, Map<Long, String>> stories = new HashMap<>();
        all(Event.Add.class).forEach(add -> tell(stories, add.task(), add.timerId(), "A"));
        all(Event.Fire.class)
                .filter(fire -> !fire.outsideSample())
                .forEach(fire -> tell(stories, fire.task(), fire.timerId(), "F"));
        all(Event.Cancel.class).forEach(cancel -> tell(stories, cancel.task(), cancel.timerId(), "C"));
        Map.of(Rotation.Once.class, "AF", Rotation.Never.class, "AC", Rotation.Thrice.class, "AFFFC")
                .forEach((task, story) -> {
                    Map<Long, String> timers = stories.get(task.getName());
                    assertThat(timers.values()).containsOnly(story);
                    assertFair(timers.size(), EACH / 12.0);
                });
        for (int stride : List.of(2, 10, 12, 16)) {
            Map<Long, Long> byRemainder =
                    all(Event.Add.class).collect(groupingBy(add -> add.timerId() % stride, counting()));
            assertThat(byRemainder)
                    .hasSize(stride)
                    .allSatisfy((remainder, count) -> assertFair(count, 3.0 * EACH / 12 / stride));
        }
    }

    @Test
    void failuresLifecycleAndTheWorstSkewAreNotSampled() throws Exception {
        record("sample=1000000", Trouble.class, "");
        assertThat(all(Event.Fire.class).filter(fire -> !fire.outsideSample()).count())
                .isLessThan(3);
        assertThat(all(Event.Fire.class))
                .as("the run that held up the others")
                .anyMatch(fire -> fire.task().contains("acquireUninterruptibly") && fire.runNanos() > 0);
        assertThat(all(Event.Failure.class)).hasSize(FAILURES);
        assertThat(all(Event.Created.class)).hasSize(1);
        assertThat(all(Event.Ended.class)).hasSize(1);
        assertThat(all(Event.Stats.class))
                .anyMatch(stats -> stats.maxSkewNanos() >= MILLISECONDS.toNanos(BLOCK_MILLIS));
    }

    /** Six standard deviations, which chance exceeds twice in a billion tries. */
    private static void assertFair(long count, double expected) {
        assertThat((double) count).isCloseTo(expected, within(6 * Math.sqrt(expected)));
    }

    private static void tell(Map<String, Map<Long, String>> stories, String task, long timerId, String letter) {
        stories.computeIfAbsent(task, name -> new HashMap<>()).merge(timerId, letter, String::concat);
    }

    private void record(String options, Class<?> program, String argument) throws Exception {
        Path file = folder.resolve("run.jfr");
        Fork.java(Jdk.current(), Jars.agent(options + ",record=" + file), Fork.program(program), argument)
                .succeededQuietly();
        Recordings.one(file).read(events::add);
    }

    private <E extends Event> Stream<E> all(Class<E> type) {
        return events.stream().filter(type::isInstance).map(type::cast);
    }
}
