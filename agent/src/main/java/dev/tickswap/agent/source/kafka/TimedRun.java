package dev.tickswap.agent.source.kafka;

import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.agent.source.library.LibraryScheduler;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a task on its way through Kafka's executor, where no code of Kafka's runs that could be woven. It is called
 * from outside the bridge, and so has a barrier of its own.
 */
final class TimedRun implements Runnable {
    private final KafkaTimer timer;
    private final Runnable work;
    private final Object entry;

    TimedRun(KafkaTimer timer, Runnable work, Object entry) {
        this.timer = timer;
        this.work = work;
        this.entry = entry;
    }

    @Override
    public void run() {
        WorkerProbe worker = null;
        Throwable thrown = null;
        try {
            worker = timer.worker();
            begin(worker);
        } catch (Throwable e) {
            LostReports.count++;
        }
        try {
            work.run();
        } catch (Throwable e) {
            thrown = e;
            throw e;
        } finally {
            try {
                end(worker, thrown);
            } catch (Throwable e) {
                LostReports.count++;
            }
        }
    }

    /** An executor that refuses a task puts this in its exception's message. */
    @Override
    public String toString() {
        return work.toString();
    }

    private void begin(WorkerProbe worker) {
        boolean recording = LibraryScheduler.isRecording();
        if (worker.begin(work, recording ? Entries.id(entry) : LibraryScheduler.NO_ID, 0) && recording) {
            long nowNanos = System.nanoTime();
            worker.time(nowNanos, -Entries.dueInNanos(entry, nowNanos), 0, 0);
        }
    }

    private void end(@Nullable WorkerProbe worker, @Nullable Throwable thrown) {
        if (thrown != null) {
            timer.runFailed(thrown);
        } else if (worker != null) {
            worker.end();
        }
    }
}
