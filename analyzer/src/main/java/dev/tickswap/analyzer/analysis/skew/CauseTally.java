package dev.tickswap.analyzer.analysis.skew;

import dev.tickswap.analyzer.analysis.measure.Sums;

/** Counts fires and adds up their causes. */
public final class CauseTally {
    private long fires;
    private long clock;
    private long pause;
    private long stall;
    private long busyWorker;
    private long cascade;
    private long tick;
    private long handOff;
    private long wakeUp;
    private long allocationStall;

    public void record(Causes causes, int weight) {
        fires += weight;
        clock = Sums.add(clock, Sums.scale(causes.clockNanos(), weight));
        pause = Sums.add(pause, Sums.scale(causes.pauseNanos(), weight));
        stall = Sums.add(stall, Sums.scale(causes.stallNanos(), weight));
        busyWorker = Sums.add(busyWorker, Sums.scale(causes.busyWorkerNanos(), weight));
        cascade = Sums.add(cascade, Sums.scale(causes.cascadeNanos(), weight));
        tick = Sums.add(tick, Sums.scale(causes.tickNanos(), weight));
        handOff = Sums.add(handOff, Sums.scale(causes.handOffNanos(), weight));
        allocationStall = Sums.add(allocationStall, Sums.scale(causes.allocationStallNanos(), weight));
        wakeUp = Sums.add(wakeUp, Sums.scale(causes.wakeUpNanos(), weight));
    }

    public long fires() {
        return fires;
    }

    public Causes causes() {
        return new Causes(clock, pause, stall, busyWorker, cascade, tick, handOff, wakeUp, allocationStall);
    }
}
