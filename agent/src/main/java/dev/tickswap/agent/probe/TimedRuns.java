package dev.tickswap.agent.probe;

import org.jspecify.annotations.Nullable;

/** What a {@link WorkerProbe} needs to turn its runs into events. Most workers never have a recorded run, and so none. */
final class TimedRuns {
    final Run run = new Run();
    final BusyStretch stretch = new BusyStretch();
    final WorkerLateness lateness = new WorkerLateness();

    private final SchedulerProbe probe;
    private final EventSink.RunEntry entry = EventSinks.current().newRunEntry();

    TimedRuns(SchedulerProbe probe) {
        this.probe = probe;
    }

    /** The last two arguments are parts of the skew, and are cut down to it. */
    void begin(long skewNanos, long tickDelayNanos, long clockStepNanos) {
        entry.begin();
        run.skew = Math.max(0, skewNanos);
        run.tickDelay = Math.min(tickDelayNanos, run.skew);
        run.clockStep = Math.min(clockStepNanos, run.skew);
        run.handOff = 0;
        probe.noteSkew(run.skew);
    }

    /**
     * Writes the run's event, unless {@code sample} leaves it out.
     *
     * @param trigger the run that handed this job off, if any
     */
    void end(long startNanos, @Nullable Run trigger, boolean failed) {
        long endNanos = System.nanoTime();
        Sampling sampling = probe.sampling();
        int weight = sampling.pickRun(run.timerId, run.period != 0, endNanos);
        if (weight > 0 || sampling.keepsOutsideSample(endNanos, endNanos - startNanos, run.skew, failed)) {
            write(startNanos, trigger, weight);
        } else {
            stretch.restartIfRested(run.skew, startNanos);
        }
        stretch.add(run.task, startNanos, endNanos);
        RunSample sample = probe.runSample;
        if (sample != null) {
            sample.ran(run.task, run.period, endNanos - startNanos);
        }
    }

    private void write(long startNanos, @Nullable Run trigger, int weight) {
        stretch.explain(run, startNanos);
        if (trigger != null) {
            run.waitedBehind(trigger);
        } else if (run.handOff != 0) {
            run.keepOneAccount();
        }
        run.outsideSample = weight == 0;
        run.weight = weight == 0 ? probe.sampling().weight(run.period != 0) : weight;
        entry.commit(probe, run);
    }
}
