package dev.tickswap.analyzer.agentless;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.core.event.Event;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Times are milliseconds. */
class ThreadPassTest {
    private static final long MS = 1_000_000;
    private static final String POOL = "java.util.concurrent.ScheduledThreadPoolExecutor";
    private static final String LOOP = "java.util.concurrent.ThreadPoolExecutor.runWorker:1";
    private static final Stack IDLE = Stack.of(
            List.of(
                    "jdk.internal.misc.Unsafe.park",
                    POOL + "$DelayedWorkQueue.take:1",
                    "java.util.concurrent.ThreadPoolExecutor.getTask:1",
                    LOOP),
            false);
    private static final Stack EXPORT = Stack.of(
            List.of(
                    "java.lang.Thread.sleep",
                    "com.shop.Db.query:7",
                    "com.shop.Export.run:3",
                    "org.springframework.scheduling.support.ScheduledMethodRunnable.run:84",
                    POOL + "$ScheduledFutureTask.run:1",
                    LOOP),
            false);
    private static final ThreadEvent.Name JOBS = new ThreadEvent.Name(1, "jobs-1");
    private static final ThreadEvent.Name SECOND = new ThreadEvent.Name(2, "jobs-2");

    private final ThreadPass pass = new ThreadPass(0, Span.ALWAYS);

    private void waits(ThreadEvent.Name thread, long start, long length, long timeout, long address) {
        pass.accept(
                new ThreadEvent.Blocked(start * MS, thread, IDLE, length * MS, timeout * MS, "parked", address, false));
    }

    private void beats(long from, long to) {
        for (long time = from; time < to; time += 100) {
            waits(JOBS, time, 100, 100, 8);
        }
    }

    private void sleeps(ThreadEvent.Name thread, long start, long length) {
        pass.accept(new ThreadEvent.Blocked(start * MS, thread, EXPORT, length * MS, -1, "sleeping", 0, false));
    }

    private void dumped(ThreadEvent.Name thread, long time, Stack stack, long cpu) {
        pass.accept(new ThreadEvent.Dumped(time * MS, thread, stack, "TIMED_WAITING", cpu * MS, 8));
    }

    private Jvm end(long time) {
        pass.accept(new Event.ChunkEnd(time * MS));
        return pass.finish("test.jfr");
    }

    private List<Finding> findings(long end) {
        Jvm jvm = end(end);
        return Rules.check(jvm, jvm.schedulers()).toList();
    }

    private List<String> verdicts(long end) {
        return findings(end).stream()
                .map(finding -> finding.severity().label() + " " + finding.rule())
                .toList();
    }

    @Test
    void aTaskAloneOnItsPoolIsNamedAndNoWaitingTimerIsInvented() {
        for (long second = 0; second < 10_000; second += 1000) {
            sleeps(JOBS, second, 700);
            waits(JOBS, second + 700, 300, 300, 8);
            pass.accept(new Event.ChunkEnd((second + 1000) * MS));
        }

        assertThat(findings(10_000)).singleElement().satisfies(finding -> {
            assertThat(finding.severity().label()).isEqualTo("warning");
            assertThat(finding.message())
                    .startsWith(
                            "com.shop.Export held the only thread of \"jobs\" 10 times, for up to 700 ms at a time and 7 s in all.")
                    .contains("does not show whether one did", "this task alone", "sleeping at Db.query:7");
            assertThat(finding.headline()).contains("cannot show whether that made a timer late");
            assertThat(finding.advice()).startsWith("See whether a timer waits");
        });
    }

    @Test
    void aThreadThatOnlyADumpShowsKeepsThePoolFree() {
        dumped(SECOND, 0, IDLE, 1);
        for (long second = 0; second < 10_000; second += 1000) {
            sleeps(JOBS, second, 700);
            waits(JOBS, second + 700, 300, 300, 8);
        }

        assertThat(findings(10_000)).isEmpty();
    }

    @Test
    void poolsWithLikeNamesAreToldApartByWhatTheyWaitOn() {
        waits(SECOND, 0, 9000, 9000, 16);
        for (long second = 0; second < 10_000; second += 1000) {
            sleeps(JOBS, second, 700);
            waits(JOBS, second + 700, 300, 300, 8);
        }

        assertThat(findings(10_000)).extracting(Finding::scheduler).containsExactly("jobs-1");
    }

    @Test
    void anAddressThatTheCollectorReusesDoesNotJoinTwoPools() {
        waits(new ThreadEvent.Name(3, "pool-1-thread-1"), 0, 100, 100, 8);
        waits(new ThreadEvent.Name(4, "pool-2-thread-1"), 200, 100, 100, 8);

        assertThat(end(300).schedulers()).extracting(Scheduler::name).containsExactly("pool-1", "pool-2");
    }

    @Test
    void anOccasionalLongTaskIsNoWarning() {
        for (long start = 0; start < 100_000; start += 10_000) {
            sleeps(JOBS, start, 2000);
            waits(JOBS, start + 2000, 8000, 8000, 8);
        }

        assertThat(verdicts(100_000)).containsExactly("info blocked-by-task");
    }

    @Test
    void oneLongHoldAmongHeartbeatsIsAWarningWithItsTime() {
        beats(0, 60_000);
        sleeps(JOBS, 60_000, 2000);
        beats(62_000, 120_000);
        Jvm jvm = end(120_000);

        assertThat(Rules.check(jvm, jvm.schedulers())).singleElement().satisfies(found -> {
            assertThat(found.severity().label()).isEqualTo("warning");
            assertThat(found.headline()).endsWith("without a free thread.");
            assertThat(List.of(found.seen().fromNanos(), found.seen().toNanos()))
                    .containsExactly(60_000 * MS, 62_000 * MS);
        });
    }

    @Test
    void manyShortRunsAreNotTakenForALongOne() {
        Random random = new Random(1);
        for (long time = 0; time < 600_000; time += 20) {
            if (random.nextInt(15) == 0) {
                waits(JOBS, time, 20, 20, 8);
            } else if (random.nextBoolean()) {
                pass.accept(new ThreadEvent.Sample(time * MS, JOBS, EXPORT, false));
            }
        }

        assertThat(verdicts(600_000)).noneMatch(verdict -> verdict.startsWith("warning"));
    }

    @Test
    void cpuTimeBearsOutALoopThatTheSamplerMisses() {
        pass.accept(new ThreadEvent.Started(0, JOBS, Stack.EXECUTOR, ""));
        for (long second = 0; second < 6000; second += 1000) {
            beats(second + 700, second + 1000);
        }
        dumped(JOBS, 6000, IDLE, 4000);

        assertThat(verdicts(6000)).containsExactly("warning blocked-by-task");
    }

    @Test
    void aTaskIsNotBlamedForAPause() {
        beats(0, 5000);
        sleeps(JOBS, 5000, 2030);
        pass.accept(new Event.Pause(5010 * MS, 2000 * MS, true, "GC Pause"));
        waits(SECOND, 4900, 2110, 200, 16);

        assertThat(verdicts(7100)).containsExactly("warning late-from-pauses");
    }

    @Test
    void norForAStallThatAnotherThreadShows() {
        beats(0, 5000);
        sleeps(JOBS, 5000, 2030);
        waits(SECOND, 4900, 2120, 110, 16);

        assertThat(verdicts(7100)).containsExactly("warning process-stalled");
    }

    @Test
    void aTaskInTwoDumpsIsStuckIfItUsedNoCpu() {
        dumped(JOBS, 0, EXPORT, 900);
        dumped(JOBS, 8000, EXPORT, 900);

        assertThat(verdicts(8000)).containsExactly("warning stuck-task");
    }

    @Test
    void aShortFrequentTaskThatBothDumpsCatchIsNot() {
        dumped(JOBS, 0, EXPORT, 900);
        dumped(JOBS, 8000, EXPORT, 940);

        assertThat(verdicts(8000)).isEmpty();
    }

    @Test
    void silenceWithoutADumpIsOnlyASuspicion() {
        beats(0, 2000);

        assertThat(verdicts(8000)).containsExactly("info stuck-task");
    }

    @Test
    void waitsForTheQueuesLockAreContention() {
        Stack offer = Stack.of(
                List.of(
                        "java.util.concurrent.locks.ReentrantLock.lock:1",
                        POOL + "$DelayedWorkQueue.offer:1",
                        "com.shop.Calls.arm:9"),
                false);
        for (long time = 0; time < 5000; time += 50) {
            pass.accept(
                    new ThreadEvent.Blocked(time * MS, SECOND, offer, 40 * MS, -1, "parked", 4, offer.locksQueue()));
        }

        assertThat(findings(5000))
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("100 times", "4 s in all", "Calls.arm:9"));
    }

    @Test
    void threadsThatEndMakeRoomAndAreNoLeak() {
        for (int id = 1; id <= 3 * Workers.MAX; id++) {
            var thread = new ThreadEvent.Name(id, "Timer-" + id);
            pass.accept(new ThreadEvent.Started(id * MS, thread, Stack.TIMER, "com.shop.Calls.arm:9"));
            if (id < 3 * Workers.MAX - 100) {
                pass.accept(new ThreadEvent.Ended(id * MS + 1, thread));
            }
            if (id % 5000 == 0) {
                pass.accept(new Event.ChunkEnd((id + 1) * MS));
            }
        }
        Jvm jvm = end(100_000);

        assertThat(jvm.overflowed()).isFalse();
        assertThat(jvm.schedulers()).hasSizeBetween(100, Workers.MAX);
        assertThat(Rules.check(jvm, jvm.schedulers())).isEmpty();
    }

    @Test
    void totalsSurviveTheLimitOnPendingHolds() {
        for (long run = 0; run < 250_000; run++) {
            sleeps(JOBS, run * 1000, 700);
            waits(JOBS, run * 1000 + 700, 300, 300, 8);
            if (run % 10_000 == 0) {
                pass.accept(new Event.ChunkEnd((run + 1) * 1000 * MS));
            }
        }

        assertThat(end(250_000_000).schedulers().get(0).heldNanos()).isEqualTo(250_000 * 700 * MS);
    }
}
