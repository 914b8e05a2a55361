package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.lasting.TaskNotes;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.core.store.TimerStore;
import java.util.Objects;
import java.util.TimerTask;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/*
 * What a Timer's queue does while its tasks are in a store and the JDK's own heap is empty. Every method needs the queue's
 * monitor.
 *
 * The JDK's loop stays in charge, so tasks run from the same frames under the same locks. All our hooks that matter are in
 * the queue's methods, which even a loop older than the agent calls afresh. The loop asks for the first task and sleeps
 * until that is due, but a wheel does not know its first task without cascading. So next() gives it only tasks that are
 * due. Otherwise it sleeps itself and gives the loop a cancelled dummy, which the loop drops before asking again; or it
 * gives it an errand to run outside the monitor.
 *
 * A throwable that reached the loop would end the Timer for good, so next() turns each into the dummy. A task that has
 * left the store is in "offered" until the loop has dropped it or the store has taken it back.
 */
final class SwappedTasks {
    static final TimerTask DUMMY = new Dummy();

    private static final Predicate<TimerTask> IS_CANCELLED = new IsCancelled();
    private static final long MILLI = 1_000_000;

    /** Out of the store: with the JDK's loop, which may find it not due if the clock goes back, or armed again. */
    @Nullable
    TimerTask offered;
    /** What the loop was last given, until it is done with that. */
    @Nullable
    TimerTask answer;
    /** The next call for the first task comes from {@code schedule}, which only wants to know whether to notify. */
    boolean justAdded;

    /** The loop is in {@link #next}, which another holder of the monitor sees only while it sleeps there. */
    boolean isAsked;

    private final WatchedTimer timer;
    private final Object monitor;
    private final WallClock clock;
    private final Errand errand;

    /** When the thread will next look, or 0 if it is awake or has been told to. */
    private long plannedMillis;
    /** The JDK's thread would not look at its first task, and so drop it if cancelled, before this time. */
    private long headMillis;

    private boolean newHead;
    /** The timer's thread waits for no more tasks, so it must hear when the last one goes. */
    private boolean closing;

    private int failures;

    SwappedTasks(WatchedTimer timer, Object monitor, WallClock clock) {
        this.timer = timer;
        this.monitor = monitor;
        this.clock = clock;
        this.errand = new Errand(timer, monitor);
    }

    /** Adds a task. If it throws after that, the task is queued and the thread asleep, as after a failed notify. */
    void add(TimerStore<TimerTask> timers, TimerTask task) {
        // The caller has just read the clock, so there is no need to read it again within one millisecond.
        if (WatchedTimer.callersMillis != clock.nowMillis && timers.advance(readClock(timers))) {
            wake();
        }
        long deadline = TimerTaskState.ACCESS.deadline(task);
        TaskNotes unused = TimerTaskState.of(task);
        // The thread may be in one of the JDK's own waits, which no later task would end.
        if (timers.size == 0 || offered != null) {
            wake();
        }
        long wakeMillis = timers.add(task);
        if (timers.size == 1 || deadline < headMillis) {
            headMillis = deadline;
            newHead = true;
        }
        if (wakeMillis < plannedMillis && timer.wakePolicy.wakeTime(wakeMillis, clock.nowMillis) < plannedMillis) {
            wake();
        }
        justAdded = true;
    }

    /** For the JDK's loop: a due task, the errand or the dummy. */
    @SuppressWarnings("WaitNotInLoop") // The JDK's loop asks again.
    TimerTask next(TimerStore<TimerTask> timers) throws InterruptedException {
        isAsked = true;
        try {
            if (failures > 1) {
                monitor.wait(1);
            }
            TimerTask task = look(timers);
            failures = 0;
            return task;
        } catch (RuntimeException | Error e) {
            LostReports.count++;
            failures++;
            return DUMMY;
        } finally {
            isAsked = false;
        }
    }

    /** Takes out a cancelled task, and returns false if it was not found. */
    boolean remove(TimerStore<TimerTask> timers, TimerTask task) {
        takeBack(timers);
        boolean removed = timers.remove(task);
        if (closing && timers.size == 0) {
            wake();
        }
        return removed;
    }

    int purge(TimerStore<TimerTask> timers) {
        takeBack(timers);
        return timers.removeIf(IS_CANCELLED);
    }

    void takeBack(TimerStore<TimerTask> timers) {
        if (offered != null) {
            timers.add(offered);
            offered = null;
        }
    }

    void wake() {
        errand.stopApproaching();
        monitor.notify();
        plannedMillis = 0;
    }

    @SuppressWarnings("WaitNotInLoop")
    private TimerTask look(TimerStore<TimerTask> timers) throws InterruptedException {
        takeBack(timers);
        plannedMillis = 0;
        long now = readClock(timers);
        TimerTask due = timers.pollDue(now);
        if (due != null) {
            offered = due;
            headMillis = 0;
            return due;
        }
        closing = Timers.isClosing(Thread.currentThread());
        boolean looksAtHead = timer.probe.held() > 0 && (newHead || now >= headMillis || closing);
        if (timer.work(timers, now) || (looksAtHead && timers.settle())) {
            return errand.afterBatch();
        }
        TimerTask head = looksAtHead ? timers.peek() : null;
        if (head != null && Timers.isCancelled(head)) {
            timers.removeFirst(head);
            offered = head;
            headMillis = 0;
            return head;
        } else if (timers.size == 0) {
            return DUMMY;
        }
        long idleMillis = Math.min(timers.idleTime(now), Long.MAX_VALUE / 2);
        long nextHeadMillis =
                head == null ? Math.max(headMillis, now + idleMillis) : TimerTaskState.ACCESS.deadline(head);
        plannedMillis = timer.wakePolicy.afterIdle(now, idleMillis);
        headMillis = nextHeadMillis;
        newHead = false;
        // A monitor's wait is only good to a millisecond, so the last ones before a spin pass outside it.
        long spinNanos = timer.wakePolicy.spinNanos();
        long waitMillis = plannedMillis - now - (spinNanos == 0 ? 0 : spinNanos / MILLI + 2);
        if (waitMillis > 0) {
            monitor.wait(waitMillis);
            timer.probe.countWakeup();
        } else if (spinNanos != 0) {
            return errand.approach(plannedMillis);
        }
        return DUMMY;
    }

    /** Reads the clock and acts on any step. */
    private long readClock(TimerStore<TimerTask> timers) {
        long stepMillis = clock.read();
        if (stepMillis != 0 && timer.isMonotonic()) {
            wake();
            shiftDelays(timers, stepMillis);
        } else if (stepMillis != 0 && plannedMillis != 0) {
            // The thread's sleep no longer ends when it planned. As in the JDK, just a new first task now wakes it.
            plannedMillis = Long.MAX_VALUE;
            long firstMillis = Long.MAX_VALUE;
            for (Object task : timers.toArray()) {
                firstMillis = Math.min(firstMillis, TimerTaskState.ACCESS.deadline((TimerTask) task));
            }
            plannedMillis = firstMillis;
        }
        return clock.nowMillis;
    }

    /** Moves with the clock every deadline that came from a delay or a period. One that is missed follows the wall. */
    private void shiftDelays(TimerStore<TimerTask> timers, long stepMillis) {
        takeBack(timers);
        Object[] tasks = timers.toArray();
        timers.invalidate();
        headMillis = 0;
        for (Object each : tasks) {
            TimerTask task = (TimerTask) each;
            TaskNotes.Origin origin = TimerTaskState.of(task).origin;
            long shifted = Timers.deadlineMillis(task) + stepMillis;
            if (origin != null && origin.byDelay() && shifted >= 0) {
                synchronized (Objects.requireNonNull(Timers.lock(task))) {
                    Timers.setDeadlineMillis(task, shifted);
                }
            }
        }
        timers.advance(clock.nowMillis);
    }

    private static final class Dummy extends TimerTask {
        Dummy() {
            cancel();
        }

        @Override
        public void run() {}
    }

    private static final class IsCancelled implements Predicate<TimerTask> {
        @Override
        public boolean test(TimerTask task) {
            boolean cancelled = Timers.isCancelled(task);
            if (cancelled) {
                TimerTaskState.done(task, TimerTaskState.LEFT);
            }
            return cancelled;
        }
    }
}
