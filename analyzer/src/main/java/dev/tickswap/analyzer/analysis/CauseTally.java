package dev.tickswap.analyzer.analysis;

/** Counts fires and adds up their causes. */
final class CauseTally {
    private long fires;
    private long clock;
    private long pause;
    private long busyWorker;
    private long cascade;
    private long tick;
    private long wakeUp;

    void record(Causes causes, int weight) {
        fires += weight;
        clock = Sums.add(clock, Sums.scale(causes.clockNanos(), weight));
        pause = Sums.add(pause, Sums.scale(causes.pauseNanos(), weight));
        busyWorker = Sums.add(busyWorker, Sums.scale(causes.busyWorkerNanos(), weight));
        cascade = Sums.add(cascade, Sums.scale(causes.cascadeNanos(), weight));
        tick = Sums.add(tick, Sums.scale(causes.tickNanos(), weight));
        wakeUp = Sums.add(wakeUp, Sums.scale(causes.wakeUpNanos(), weight));
    }

    long fires() {
        return fires;
    }

    Causes causes() {
        return new Causes(clock, pause, busyWorker, cascade, tick, wakeUp);
    }
}
