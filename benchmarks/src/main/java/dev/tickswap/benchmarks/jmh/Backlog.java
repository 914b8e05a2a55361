package dev.tickswap.benchmarks.jmh;

import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** A million timers with random delays of up to a second, scheduled while the worker is held and fired once overdue. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Backlog.SIZE)
@Warmup(iterations = 2)
@Measurement(iterations = 2)
@SuppressWarnings("NullAway.Init")
public class Backlog {
    public static final int SIZE = 1_000_000;
    private static final long SPREAD_MILLIS = 1_000;

    @Param("executor")
    public String timers;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Runnable task = this::count;
    private Timers subject;
    private CompletableFuture<Void> gate = new CompletableFuture<>();
    private CompletableFuture<Void> drained = CompletableFuture.completedFuture(null);
    /** Touched by the one worker alone. */
    private int fired;

    @Setup
    public void create() {
        subject = Timers.named(timers);
    }

    @Setup(Level.Iteration)
    public void prepare(BenchmarkParams params) throws InterruptedException {
        holdWorker(params.getBenchmark().endsWith("fire"));
        CostProfiler.restart();
    }

    /** Lets the last backlog go and holds the worker, if asked with a new backlog that is overdue. */
    public void holdWorker(boolean withBacklog) throws InterruptedException {
        fire();
        CompletableFuture<Void> held = new CompletableFuture<>();
        CompletableFuture<Void> closed = new CompletableFuture<>();
        gate = closed;
        drained = new CompletableFuture<>();
        subject.schedule(
                () -> {
                    fired = 0;
                    held.complete(null);
                    closed.join();
                },
                0);
        held.join();
        if (withBacklog) {
            schedule();
            Thread.sleep(SPREAD_MILLIS);
        }
    }

    @Benchmark
    public void schedule() {
        for (int index = 0; index < SIZE; index++) {
            subject.schedule(task, random.nextLong(SPREAD_MILLIS * 1_000_000));
        }
    }

    @Benchmark
    public void fire() {
        gate.complete(null);
        drained.join();
    }

    private void count() {
        if (++fired == SIZE) {
            drained.complete(null);
        }
    }
}
