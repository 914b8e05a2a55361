package dev.tickswap.agent.probe;

import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * One thread's runs for one scheduler. That thread calls {@link #begin}, then {@link #time} if asked to, then
 * {@link #end}. Only {@link #sighting} is for other threads.
 */
public final class WorkerProbe {
    private final SchedulerProbe probe;
    /** Weak, as a thread can keep a class loader alive. */
    private final WeakReference<Thread> thread;

    private @Nullable Object work;
    private long timerId;
    private long periodNanos;
    /** Odd during a run, so that another thread can tell one run from the next. */
    private long phase;

    private long runs;
    private boolean failed;
    private long timedPhase;
    private long startNanos;
    private @Nullable Timing timing;

    private volatile @Nullable FirstSeen firstSeen;

    /** A run in progress. */
    public record Sighting(String task, long timerId, long runningNanos, String thread) {}

    private record FirstSeen(long phase, long nanos) {}

    /** Made on the first recorded run, as most workers never have one. */
    private static final class Timing {
        final Run run = new Run();
        final BusyStretch stretch = new BusyStretch();
        final EventSink.RunEntry entry = EventSinks.current().newRunEntry();
    }

    private WorkerProbe(SchedulerProbe probe, Thread thread) {
        this.probe = probe;
        this.thread = new WeakReference<>(thread);
    }

    public static WorkerProbe join(SchedulerProbe probe, Thread thread) {
        WorkerProbe worker = new WorkerProbe(probe, thread);
        probe.workers().add(worker);
        return worker;
    }

    /** Joins in the middle of a run, which is not counted. */
    static WorkerProbe joinRunning(SchedulerProbe probe, Thread thread, TaskName task) {
        WorkerProbe worker = new WorkerProbe(probe, thread);
        worker.work = task;
        worker.timerId = -1;
        worker.phase = 1;
        worker.firstSeen = new FirstSeen(1, System.nanoTime());
        probe.workers().add(worker);
        return worker;
    }

    /** Ends the run of {@link #joinRunning}. The same thread's next runs, as {@code next}, have waited behind it. */
    void handOver(WorkerProbe next) {
        next.followUntimedRun(TaskNames.of(work), seenSinceNanos());
        leave();
    }

    public void leave() {
        end();
        probe.retire(this);
    }

    public SchedulerProbe probe() {
        return probe;
    }

    /** Null once the thread has ended and been collected. */
    public @Nullable Thread thread() {
        return thread.get();
    }

    long runs() {
        return runs;
    }

    public boolean isRunning() {
        return work != null;
    }

    /**
     * Counts a run.
     *
     * @param work what {@link TaskNames#of} takes
     * @return whether it is being recorded, and so needs {@link #time}
     */
    public boolean begin(Object work, long timerId, long periodNanos) {
        // A run whose end was lost must not turn the phase upside down.
        phase += phase & 1;
        this.work = work;
        this.timerId = timerId;
        this.periodNanos = periodNanos;
        VarHandle.releaseFence();
        phase++;
        runs++;
        failed = false;
        if (!EventSinks.current().isOn()) {
            return false;
        }
        timing().run.task = TaskNames.of(work);
        return true;
    }

    /** Starts the run's clock. The last two arguments are parts of the skew, and are cut down to it. */
    public void time(long nowNanos, long skewNanos, long tickDelayNanos, long clockStepNanos) {
        Timing timed = timing;
        if (timed == null) {
            return;
        }
        timed.entry.begin();
        if (timedPhase != phase - 2) {
            timed.stretch.restart(nowNanos);
        }
        startNanos = nowNanos;
        VarHandle.releaseFence();
        timedPhase = phase;
        Run run = timed.run;
        run.skew = Math.max(0, skewNanos);
        run.tickDelay = Math.min(tickDelayNanos, run.skew);
        run.clockStep = Math.min(clockStepNanos, run.skew);
        probe.noteSkew(run.skew);
    }

    /** Ends the run, if there is one. */
    public void end() {
        if (work == null) {
            return;
        }
        Timing timed = timing;
        if (timed == null || timedPhase != phase) {
            endUntimed();
        } else {
            Run run = timed.run;
            run.timerId = timerId;
            run.period = periodNanos;
            timed.stretch.explain(run, startNanos);
            leaveRun();
            long endNanos = System.nanoTime();
            run.outsideSample = !probe.keeps(timerId);
            if (!run.outsideSample || probe.keepsOutsideSample(endNanos, endNanos - startNanos, run.skew, failed)) {
                timed.entry.commit(probe, run);
            }
            timed.stretch.add(run.task, startNanos, endNanos);
            RunSample sample = probe.runSample;
            if (sample != null) {
                sample.ran(run.task, run.period, endNanos - startNanos);
            }
        }
    }

    private void endUntimed() {
        if (!EventSinks.current().isOn()) {
            leaveRun();
            return;
        }
        TaskName task = TaskNames.of(work);
        long sinceNanos = seenSinceNanos();
        leaveRun();
        followUntimedRun(task, sinceNanos);
    }

    private void leaveRun() {
        phase++;
        VarHandle.releaseFence();
        work = null;
    }

    /** Since when the current run, which was not timed, is known to have gone on. */
    private long seenSinceNanos() {
        FirstSeen first = firstSeen;
        return first != null && first.phase() == phase ? first.nanos() : System.nanoTime();
    }

    /** A run that is older than the recording has just ended. Without this, those behind it would seem slow to wake. */
    private void followUntimedRun(TaskName task, long sinceNanos) {
        if (EventSinks.current().isOn()) {
            timing().stretch.resume(task, sinceNanos, System.nanoTime());
            timedPhase = phase - 1;
        }
    }

    private Timing timing() {
        if (timing == null) {
            timing = new Timing();
        }
        return timing;
    }

    /** Notes that the current run threw. The throwable is null if it could not be seen. */
    public void fail(@Nullable Throwable thrown, boolean timerDied) {
        fail(thrown, periodNanos != 0, timerDied);
    }

    /** Notes a throwable that a library catches, so that a periodic task will run again. */
    public void failAndGoOn(Throwable thrown) {
        fail(thrown, false, false);
    }

    private void fail(@Nullable Throwable thrown, boolean endsPeriodic, boolean timerDied) {
        failed = true;
        probe.failed(new Failure(
                probe.id(),
                timerId,
                TaskNames.of(work).text(),
                thrown == null ? "unknown" : thrown.getClass().getName(),
                thrown == null ? "unknown" : Failure.rootOf(thrown).getClass().getName(),
                endsPeriodic,
                timerDied,
                System.currentTimeMillis()));
    }

    /** The run in progress, or null. One that began with no recording on counts from the first call that saw it. */
    public @Nullable Sighting sighting() {
        long seenPhase = phase;
        VarHandle.acquireFence();
        Object seenWork = work;
        long seenId = timerId;
        boolean timed = timedPhase == seenPhase;
        VarHandle.acquireFence();
        long since = startNanos;
        long now = System.nanoTime();
        VarHandle.acquireFence();
        Thread runner = thread();
        if (runner == null || seenPhase % 2 == 0 || seenPhase != phase) {
            return null;
        }
        if (!timed) {
            FirstSeen first = firstSeen;
            if (first == null || first.phase() != seenPhase) {
                first = new FirstSeen(seenPhase, now);
                firstSeen = first;
            }
            since = first.nanos();
        }
        return new Sighting(TaskNames.of(seenWork).text(), seenId, now - since, runner.getName());
    }
}
