package dev.tickswap.agent.evidence;

import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import java.nio.file.Path;
import java.util.Collection;

/**
 * The thread that gathers evidence. Like that of {@link StallWatch}, it lives only while something records.
 *
 * <p>Hooks see what happens. Most faults are something that does not happen: a run does not end, or a due task does
 * not start. So this thread looks: at the workers every 50 ms, at the queues' heads every 250 ms, and at their content
 * every second. Where a look is costly, as with thousands of schedulers, it is taken less often.
 *
 * <p>JFR's periodic hooks cannot do this work. They run under the recorder's lock, where taking a queue's lock could
 * deadlock, and only once a second. Whatever a look throws costs that look and nothing else.
 */
public final class Sampler {
    private static final long MILLISECOND = 1_000_000;
    private static final long NAP_MILLIS = 50;
    private static final long HELD_UP_NANOS = (NAP_MILLIS + 100) * MILLISECOND;
    private static final WatchThread SAMPLER = new WatchThread("tickswap-sampler");
    private static final WatchThread STALLS = new WatchThread("tickswap-stalls");

    private final SchedulerRegistry registry;
    private final EvidenceSink sink;

    private Sampler(SchedulerRegistry registry, EvidenceSink sink) {
        this.registry = registry;
        this.sink = sink;
    }

    /** Starts the two threads if something records and they are not running. */
    public static void ensureRunning(SchedulerRegistry registry, EvidenceSink sink) {
        if (sink.isOn()) {
            STALLS.ensureRunning(() -> new StallWatch(sink, Throttling.find(Path.of("/"))).watch());
            SAMPLER.ensureRunning(new Sampler(registry, sink)::sample);
        }
    }

    private void sample() {
        StackBudget budget = new StackBudget();
        RunStacks runs = new RunStacks(sink, budget);
        QueueWatch queues = new QueueWatch(sink, budget);
        FrequentTasks frequent = new FrequentTasks(sink);
        Census census = new Census(sink);
        LogWriter logs = new LogWriter(sink);
        ExitWatch exit = new ExitWatch(sink);
        StopWriter stops = new StopWriter(sink);
        CpuWaits cpu = new CpuWaits(sink, SchedStat::waitNanos);
        Cadence atWorkers = new Cadence(45 * MILLISECOND);
        Cadence atHeads = new Cadence(240 * MILLISECOND);
        Cadence atContent = new Cadence(990 * MILLISECOND);
        long lastRoundNanos = System.nanoTime();
        try {
            while (sink.isOn()) {
                try {
                    if (atWorkers.begin()) {
                        runs.look(schedulers(), System.nanoTime());
                        atWorkers.end();
                    }
                    long roundNanos = System.nanoTime();
                    if (roundNanos - lastRoundNanos >= HELD_UP_NANOS) {
                        queues.forget();
                    }
                    lastRoundNanos = roundNanos;
                    if (atHeads.begin()) {
                        queues.look(schedulers(), roundNanos);
                        frequent.look(schedulers(), System.nanoTime());
                        census.lookAtShutDown(schedulers(), System.nanoTime());
                        cpu.look(schedulers(), System.nanoTime());
                        atHeads.end();
                    }
                    if (atContent.begin()) {
                        logs.writeChanged();
                        exit.look(schedulers(), LiveThreads.all(), System.nanoTime());
                        census.look(schedulers());
                        stops.look(schedulers());
                        atContent.end();
                    }
                } catch (RuntimeException | Error e) {
                    LostReports.count++;
                }
                WatchThread.sleep(NAP_MILLIS);
            }
        } finally {
            frequent.stop();
        }
    }

    private Collection<SchedulerProbe> schedulers() {
        return registry.sweep();
    }

    /** When a look is next due: after its interval, or later if it would take over 2% of a core. */
    private static final class Cadence {
        private static final int REST_PER_WORK = 50;
        private static final int MOST_INTERVALS = 10;

        private final long intervalNanos;
        private long begunNanos;
        private long dueNanos = System.nanoTime();
        private long lastCostNanos;
        private long earlierCostNanos;

        Cadence(long intervalNanos) {
            this.intervalNanos = intervalNanos;
        }

        boolean begin() {
            begunNanos = System.nanoTime();
            if (begunNanos - dueNanos < 0) {
                return false;
            }
            dueNanos = begunNanos + intervalNanos;
            return true;
        }

        void end() {
            long costNanos = System.nanoTime() - begunNanos;
            // A slow look or two is class loading, a pause or a wait for a CPU. Three in a row are its cost.
            long restNanos = REST_PER_WORK * Math.min(costNanos, Math.min(lastCostNanos, earlierCostNanos));
            earlierCostNanos = lastCostNanos;
            lastCostNanos = costNanos;
            dueNanos = begunNanos + Math.max(intervalNanos, Math.min(restNanos, MOST_INTERVALS * intervalNanos));
        }
    }
}
