package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Timer;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/**
 * Keeps two schedulers busy while JFR does its own scheduling. Given a file, it starts JFR itself, with a delayed
 * recording first. Otherwise it waits for the command line's.
 */
public final class Recordings {
    private static final AtomicInteger POOL_RUNS = new AtomicInteger();
    private static final AtomicInteger TIMER_RUNS = new AtomicInteger();

    private Recordings() {}

    public static void main(String[] arguments) throws Exception {
        Checks.failFast();
        var pool = new ScheduledThreadPoolExecutor(1, work -> new Thread(work, "busy-pool"));
        pool.scheduleWithFixedDelay(POOL_RUNS::incrementAndGet, 0, 1, MILLISECONDS);
        var timer = new Timer("busy-timer");
        timer.schedule(new Action(TIMER_RUNS::incrementAndGet), 0, 1);
        awaitRuns();
        Recording delayed;
        if (arguments.length == 0) {
            delayed = FlightRecorder.getFlightRecorder().getRecordings().get(0);
        } else {
            delayed = new Recording();
            delayed.setDestination(Path.of(arguments[0]));
            delayed.setDumpOnExit(true);
            delayed.scheduleStart(Duration.ofMillis(50));
        }
        for (int round = 0; round < 3; round++) {
            try (var brief = new Recording()) {
                brief.setDuration(Duration.ofMillis(20));
                brief.start();
                await(() -> brief.getState() != RecordingState.RUNNING, "JFR's timer stops a recording");
            }
            awaitRuns();
        }
        await(() -> delayed.getState() == RecordingState.RUNNING, "JFR's timer starts a recording");
        // Its state changes before its settings apply, under a lock that this waits for.
        FlightRecorder.getFlightRecorder().getRecordings();
        awaitRuns();
        Basics.main(arguments);
        timer.cancel();
        pool.shutdown();
    }

    private static void awaitRuns() {
        for (AtomicInteger runs : List.of(POOL_RUNS, TIMER_RUNS)) {
            int before = runs.get();
            await(() -> runs.get() > before + 2, "the schedulers keep running");
        }
    }
}
