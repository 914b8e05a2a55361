package dev.tickswap.benchmarks.jmh;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.ThreadParams;

/** Request timeouts: cancel one and schedule another, at a steady depth. None ever fires. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 1, time = 2)
@SuppressWarnings("NullAway.Init")
public class Churn {
    private static final long DELAY_NANOS = TimeUnit.MINUTES.toNanos(5);
    private static final Runnable TASK = Thread::onSpinWait;

    @Param("executor")
    public String timers;

    @Param("1000000")
    public int pending;

    private Timers subject;

    /** One producer's share of the pending timers. */
    @State(Scope.Thread)
    public static class Producer {
        private final SplittableRandom random = new SplittableRandom(1);
        private Object[] handles;
        private int next;

        @Setup
        public void fill(Churn churn, ThreadParams threads) {
            fillShare(churn, threads.getThreadCount());
        }

        public void fillShare(Churn churn, int producers) {
            handles = new Object[churn.pending / producers];
            for (int index = 0; index < handles.length; index++) {
                handles[index] = churn.subject.schedule(TASK, DELAY_NANOS);
            }
        }
    }

    @Setup
    public void create() {
        subject = Timers.named(timers);
    }

    @Benchmark
    public void oldest(Producer producer) {
        replace(producer, producer.next, DELAY_NANOS);
    }

    @Benchmark
    public void random(Producer producer) {
        replace(producer, producer.random.nextInt(producer.handles.length), DELAY_NANOS);
    }

    /** A random one is cancelled, and the new delay is anything from half a minute to the usual five. */
    @Benchmark
    public void scattered(Producer producer) {
        long delayNanos = producer.random.nextLong(DELAY_NANOS / 10, DELAY_NANOS);
        replace(producer, producer.random.nextInt(producer.handles.length), delayNanos);
    }

    private void replace(Producer producer, int index, long delayNanos) {
        subject.cancel(producer.handles[index]);
        producer.handles[index] = subject.schedule(TASK, delayNanos);
        if (++producer.next == producer.handles.length) {
            producer.next = 0;
            subject.purge();
        }
    }
}
