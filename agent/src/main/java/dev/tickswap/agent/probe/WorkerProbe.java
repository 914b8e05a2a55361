package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Event.Failure;
import dev.tickswap.core.event.EvidenceEvent.TimerStopped;
import dev.tickswap.core.event.State;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One thread's runs for one scheduler. That thread calls {@link #begin}, then {@link #time} if asked to, then
 * {@link #end}. Only {@link #sighting} is for other threads.
 */
public final class WorkerProbe {
    private final SchedulerProbe probe;
    /** Weak, as a thread can keep a class loader alive. */
    private final WeakReference<Thread> thread;

    /** Its place among the scheduler's {@link Workers}. */
    long key;
    /** The worker inside whose run this one's latest began, or null. */
    @Nullable
    WorkerProbe outer;

    private @Nullable CurrentRun current;
    private boolean leavesAfterRun;
    private boolean left;

    private @Nullable Object work;
    private long timerId;
    private long periodNanos;
    /** Odd during a run, so that another thread can tell one run from the next. */
    private long phase;

    private long runs;
    private boolean failed;
    private int rearms;
    /** What a wrapper caught in this run. It is reported at the end, unless the run throws after all. */
    private @Nullable Throwable caught;
    /** The run on the scheduler's thread that handed this job off, or null for one of the scheduler's own threads. */
    private @Nullable Run trigger;

    private long handedOffPhase;
    private long timedPhase;
    private long startNanos;
    private @Nullable TimedRuns timing;

    private volatile @Nullable FirstSeen firstSeen;

    /** A run in progress. */
    public record Sighting(String task, long timerId, long periodNanos, long runningNanos, String thread) {}

    private record FirstSeen(long phase, long nanos) {}

    WorkerProbe(SchedulerProbe probe, Thread thread) {
        this.probe = probe;
        this.thread = new WeakReference<>(thread);
    }

    public static WorkerProbe join(SchedulerProbe probe, Thread thread) {
        WorkerProbe worker = new WorkerProbe(probe, thread);
        probe.workers().add(worker, thread);
        return worker;
    }

    /** Joins until the next {@link #end}. */
    public static WorkerProbe joinForOneRun(SchedulerProbe probe, Thread thread) {
        WorkerProbe worker = join(probe, thread);
        worker.leavesAfterRun = true;
        return worker;
    }

    /** Joins in the middle of a run, which is not counted. */
    static WorkerProbe joinRunning(SchedulerProbe probe, Thread thread, TaskName task) {
        WorkerProbe worker = new WorkerProbe(probe, thread);
        worker.work = task;
        worker.timerId = -1;
        worker.phase = 1;
        worker.firstSeen = new FirstSeen(1, System.nanoTime());
        probe.workers().add(worker, null);
        return worker;
    }

    /** Ends the run of {@link #joinRunning}. The same thread's next runs, as {@code next}, have waited behind it. */
    void handOver(WorkerProbe next) {
        next.followUntimedRun(TaskNames.of(work), seenSinceNanos());
        leave();
    }

    public void leave() {
        endRun();
        left = true;
        probe.workers().remove(this);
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

    public boolean hasLeft() {
        return left;
    }

    /** The id of the task that it ran last if that repeats, and otherwise -1. For another thread it is only a hint. */
    public long lastPeriodicId() {
        return periodNanos == 0 ? -1 : timerId;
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
        rearms = 0;
        if (current == null) {
            current = CurrentRun.ofThisThread();
        }
        current.begin(this);
        if (periodNanos != 0) {
            LastRuns.set(probe.id(), timerId, System.currentTimeMillis());
        }
        if (!EventSinks.isOn()) {
            return false;
        }
        timing().run.task = TaskNames.of(work);
        return true;
    }

    /** Starts the run's clock. The last two arguments are parts of the skew, and are cut down to it. */
    public void time(long nowNanos, long skewNanos, long tickDelayNanos, long clockStepNanos) {
        TimedRuns timed = timing;
        if (timed == null) {
            return;
        }
        timed.begin(skewNanos, tickDelayNanos, clockStepNanos);
        if (timedPhase != phase - 2) {
            timed.stretch.restart(nowNanos);
        }
        startNanos = nowNanos;
        VarHandle.releaseFence();
        timedPhase = phase;
        if (trigger == null && !leavesAfterRun) {
            timed.lateness.add(timed.run.skew);
        }
    }

    /** After {@link #time}: this much of the skew passed after the scheduler had given the task to another thread. */
    public void timeHandOff(long nanos) {
        if (timing != null) {
            timing.run.handOff = Math.min(nanos, timing.run.skew);
        }
    }

    /** After {@link #time}: the thread, which also does other work, has been awake for so long. */
    public void timeOtherWork(long awakeNanos) {
        if (timing != null) {
            timing.stretch.addOtherWork(awakeNanos, startNanos);
        }
    }

    /** Counts a one-shot that this run schedules. Returns how often it has now scheduled its own task, or 0 for another. */
    int countRearm(TaskName task) {
        return periodNanos == 0 && timing != null && timing.run.task == task ? ++rearms : 0;
    }

    /** The current run is passing its job to another thread, which will write the event. */
    public HandOff handOff() {
        Run run = new Run();
        run.task = TaskNames.of(work);
        run.timerId = timerId;
        run.period = periodNanos;
        TimedRuns timed = timedPhase == phase ? timing : null;
        if (timed != null) {
            run.skew = timed.run.skew;
            run.tickDelay = timed.run.tickDelay;
            run.clockStep = timed.run.clockStep;
            timed.stretch.explain(run, startNanos);
        }
        HandOff handOff = new HandOff(probe, run, timed != null, startNanos);
        handedOffPhase = phase;
        return handOff;
    }

    /** As {@link #begin}, for a job whose run was counted when it was handed off. */
    boolean takeOver(Run handedOff) {
        trigger = handedOff;
        boolean recorded = begin(handedOff.task, handedOff.timerId, handedOff.period);
        runs = 0;
        return recorded;
    }

    /** Ends the run, if there is one. */
    public void end() {
        if (leavesAfterRun) {
            leave();
        } else {
            endRun();
        }
    }

    private void endRun() {
        if (work == null) {
            return;
        }
        if (caught != null) {
            reportCaught(caught);
        }
        TimedRuns timed = timing;
        if (timed == null || timedPhase != phase) {
            endUntimed();
        } else if (handedOffPhase == phase) {
            leaveRun();
            timed.stretch.add(timed.run.task, startNanos, System.nanoTime());
        } else {
            timed.run.timerId = timerId;
            timed.run.period = periodNanos;
            leaveRun();
            timed.end(startNanos, trigger, failed);
        }
    }

    private void endUntimed() {
        if (!EventSinks.isOn()) {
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
        if (EventSinks.isOn()) {
            timing().stretch.resume(task, sinceNanos, System.nanoTime());
            timedPhase = phase - 1;
        }
    }

    private TimedRuns timing() {
        if (timing == null) {
            timing = new TimedRuns(probe);
        }
        return timing;
    }

    /** Notes that the current run threw. The throwable is null if it could not be seen. */
    public void fail(@Nullable Throwable thrown, boolean timerDied) {
        caught = null;
        // The hand-off itself has failed, so the event is this thread's to write after all.
        handedOffPhase = 0;
        // That is how any shutdown ends a task that schedules its own next run, as Spring's cron jobs do.
        if (!(thrown instanceof RejectedExecutionException) || probe.state() != State.SHUTDOWN) {
            fail(TaskNames.of(work), thrown, false, timerDied);
        }
    }

    /** A wrapper in the current run has asked whether the last run is over, and skips its task if not. */
    public void guarded(boolean skips) {
        if (!skips) {
            StoppedTimers.forget(probe, timerId);
        } else if (periodNanos != 0 && EventSinks.isOn()) {
            // No more skips come from a timer that is cancelled.
            long validNanos = 2 * Math.min(Math.abs(periodNanos), Long.MAX_VALUE / 4) + TimeUnit.SECONDS.toNanos(1);
            StoppedTimers.note(
                    probe, timerId, TaskNames.toBlame(work), TimerStopped.Why.SKIPPED, null, periodNanos, validNanos);
        }
    }

    /** The current run's timer, for reporting its end from elsewhere. */
    public Ticker ticker() {
        return new Ticker(probe, timerId, TaskNames.of(work), periodNanos);
    }

    /** Notes a throwable that a library catches, so that a periodic task will run again. */
    public void failAndGoOn(Throwable thrown) {
        fail(TaskNames.of(work), thrown, true, false);
    }

    /** Notes a throwable that a wrapper has caught in the current run, and may yet throw again. */
    public void caught(Throwable thrown) {
        if (caught == null) {
            caught = thrown;
        }
    }

    private void reportCaught(Throwable thrown) {
        caught = null;
        // An interrupt comes from a cancel or a shutdown, and so does a rejection once the scheduler is shut down.
        boolean stopped = RootCause.of(thrown) instanceof InterruptedException
                || (thrown instanceof RejectedExecutionException && probe.state() != State.RUNNING);
        if (!stopped) {
            fail(TaskNames.toBlame(work), thrown, true, false);
        }
    }

    private void fail(TaskName task, @Nullable Throwable thrown, boolean handled, boolean timerDied) {
        failed = true;
        if (periodNanos != 0) {
            LastRuns.set(probe.id(), timerId, 0);
        }
        probe.failed(new Failure(
                Event.UNTIMED,
                probe.id(),
                timerId,
                task.text(),
                thrown == null ? "unknown" : thrown.getClass().getName(),
                thrown == null ? "unknown" : RootCause.of(thrown).getClass().getName(),
                periodNanos != 0 && !handled,
                timerDied,
                System.currentTimeMillis(),
                handled,
                1));
    }

    /** Null before its first recorded run. */
    public @Nullable WorkerLateness lateness() {
        TimedRuns timed = timing;
        return timed == null ? null : timed.lateness;
    }

    /** The run in progress, or null. One that began with no recording on counts from the first call that saw it. */
    public @Nullable Sighting sighting() {
        long seenPhase = phase;
        VarHandle.acquireFence();
        Object seenWork = work;
        long seenId = timerId;
        long seenPeriodNanos = periodNanos;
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
        return new Sighting(TaskNames.of(seenWork).text(), seenId, seenPeriodNanos, now - since, runner.getName());
    }
}
