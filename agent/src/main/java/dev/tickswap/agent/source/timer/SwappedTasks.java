package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.config.Settings;
import dev.tickswap.agent.engine.Engine;
import dev.tickswap.agent.internals.Timers;
import dev.tickswap.agent.probe.CascadeRecorder;
import dev.tickswap.agent.probe.EventSink;
import dev.tickswap.agent.probe.SchedulerProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/*
 * A Timer's tasks in an engine, while the JDK's own heap stays empty. Every method but betweenLooks needs the queue's
 * monitor.
 *
 * The JDK's loop stays in charge, so tasks run from the same frames under the same locks. It asks for the first task
 * and sleeps until that is due, but a wheel does not know its first task without cascading. So next() gives the loop
 * only tasks that are due. Otherwise it does one batch of a cascade or one sleep, and gives it a cancelled dummy: the
 * loop drops that, lets go of the monitor, and asks again.
 */
final class SwappedTasks {
    private static final TimerTask ASK_AGAIN = new Dummy();
    private static final long MILLI = 1_000_000;

    private final Object monitor;
    private final SchedulerProbe probe;
    private final WallClock clock;
    private final CascadeRecorder batches;
    private final Engine<TimerTask> engine;
    private final boolean monotonic;
    /** 1 unless wake-ups are rounded to ticks. */
    private final long tickMillis;
    /** 0 unless the thread spins. */
    private final long spinNanos;

    /** With any task that is {@link #offered}. */
    private int size;
    /** Out of the engine and with the JDK's loop, which may still find it not due if the clock goes back. */
    private @Nullable TimerTask offered;
    /** When the thread will next look, or 0 if it is awake or has been told to. */
    private long plannedMillis;
    /** The JDK's thread would not look at its first task, and so drop it if cancelled, before this time. */
    private long headMillis;

    private boolean newHead;

    private EventSink.@Nullable BatchEntry unwritten;
    private int batchesInARow;
    private volatile @Nullable Thread approaching;

    SwappedTasks(Object monitor, SchedulerProbe probe, WallClock clock) {
        Settings settings = probe.settings();
        this.monitor = monitor;
        this.probe = probe;
        this.clock = clock;
        this.batches = new CascadeRecorder(probe);
        this.engine =
                settings.newEngine(TimerTaskState.ACCESS, batches, TimeUnit.MILLISECONDS, System.currentTimeMillis());
        this.monotonic = settings.timerClock() == Settings.TimerClock.MONOTONIC;
        this.tickMillis = settings.wake() == Settings.Wake.TICK ? settings.tickNanos() / MILLI : 1;
        this.spinNanos = settings.wake() == Settings.Wake.SPIN ? settings.spinNanos() : 0;
    }

    int size() {
        return size;
    }

    int[] timersPerLevel() {
        return engine.timersPerLevel();
    }

    /** The time from a deadline to the wake-up for it. */
    long toTickMillis(long millis) {
        return Math.floorMod(-millis, tickMillis);
    }

    /** Reads the clock and acts on any step. */
    long readClock() {
        long stepMillis = clock.read();
        if (stepMillis != 0 && monotonic) {
            shiftDelays(stepMillis);
            wake();
        } else if (stepMillis != 0 && plannedMillis != 0) {
            // The thread's sleep no longer ends when it planned. As in the JDK, just a new first task now wakes it.
            plannedMillis = Long.MAX_VALUE;
            for (TimerTask task : contents()) {
                plannedMillis = Math.min(plannedMillis, TimerTaskState.ACCESS.deadline(task));
            }
        }
        return clock.nowMillis();
    }

    /** Adds a task, just after {@link #readClock}. */
    void add(TimerTask task) {
        long now = clock.nowMillis();
        long deadline = TimerTaskState.ACCESS.deadline(task);
        engine.advance(now);
        long wakeMillis = engine.add(task);
        if (size++ == 0 || deadline < headMillis) {
            headMillis = deadline;
            newHead = true;
        }
        if (size == 1 || offered != null || (wakeMillis < plannedMillis && neededAt(wakeMillis, now) < plannedMillis)) {
            wake();
        }
    }

    /** A due task for the JDK's loop, or the dummy. */
    @SuppressWarnings("WaitNotInLoop") // The JDK's loop asks again.
    TimerTask next(boolean open) throws InterruptedException {
        takeBack();
        plannedMillis = 0;
        long now = readClock();
        offered = engine.pollDue(now);
        if (offered != null) {
            batchesInARow = 0;
            headMillis = 0;
            return offered;
        }
        boolean looksAtHead = probe.held() > 0 && (newHead || now >= headMillis || !open);
        if (engine.cascade(now) || (looksAtHead && engine.settle())) {
            unwritten = batches.take();
            batchesInARow++;
            return ASK_AGAIN;
        }
        batchesInARow = 0;
        TimerTask head = looksAtHead ? engine.peek() : null;
        if (head != null && Timers.isCancelled(head)) {
            engine.remove(head);
            offered = head;
            headMillis = 0;
            return head;
        }
        long idleMillis = Math.min(engine.idleTime(now), Long.MAX_VALUE / 2);
        newHead = false;
        headMillis = head == null ? Math.max(headMillis, now + idleMillis) : TimerTaskState.ACCESS.deadline(head);
        plannedMillis = neededAt(now + idleMillis, now);
        // A monitor's wait is only good to a millisecond, so the last ones before a spin pass outside it.
        long waitMillis = plannedMillis - now - (spinNanos == 0 ? 0 : spinNanos / MILLI + 2);
        if (waitMillis > 0) {
            monitor.wait(waitMillis);
            probe.countWakeup();
        } else if (spinNanos != 0) {
            approaching = Thread.currentThread();
        }
        return ASK_AGAIN;
    }

    /** The JDK's loop is done with what {@link #next} gave it. Returns that, or null for the dummy. */
    @Nullable
    TimerTask removeOffered() {
        TimerTask task = offered;
        if (task != null) {
            offered = null;
            size--;
        }
        return task;
    }

    /** Queues a periodic task for its next run. The thread is awake, so it needs no waking. */
    void rearm(TimerTask task, long deadlineMillis) {
        Timers.setDeadlineMillis(task, deadlineMillis);
        engine.add(task);
        size++;
    }

    /** What the timer's thread does without the monitor, before it looks at the queue. */
    @SuppressWarnings("ThreadPriorityCheck") // The yield is a courtesy; nothing relies on it.
    void betweenLooks() {
        if (unwritten != null) {
            unwritten.commit(probe);
            unwritten = null;
        }
        if (batchesInARow > 1) {
            // A monitor is not fair, and a producer that waits for it may need this very processor.
            Thread.yield();
        }
        if (approaching != null) {
            approach();
        }
    }

    /** Returns false if the task has left or is with the JDK's loop. */
    boolean remove(TimerTask task) {
        if (!engine.remove(task)) {
            return false;
        }
        size--;
        return true;
    }

    int purge() {
        takeBack();
        int before = size;
        for (TimerTask task : contents()) {
            if (Timers.isCancelled(task)) {
                remove(task);
            }
        }
        return before - size;
    }

    void clear() {
        engine.clear();
        offered = null;
        size = 0;
    }

    void wake() {
        plannedMillis = 0;
        Thread spinner = approaching;
        if (spinner != null) {
            approaching = null;
            LockSupport.unpark(spinner);
        }
        monitor.notify();
    }

    private long neededAt(long wakeMillis, long now) {
        return wakeMillis <= now || tickMillis == 1 ? wakeMillis : wakeMillis + toTickMillis(wakeMillis);
    }

    private void approach() {
        long limitNanos = spinNanos + 3 * MILLI;
        long untilNanos = System.nanoTime() + Math.min(limitNanos, -WallClock.nanosSince(plannedMillis));
        // The JDK's loop swallows an interrupt of its wait too.
        while (approaching != null && !Thread.interrupted()) {
            long leftNanos = untilNanos - System.nanoTime();
            if (leftNanos <= 0) {
                break;
            } else if (leftNanos > spinNanos) {
                LockSupport.parkNanos(leftNanos - spinNanos);
                synchronized (monitor) {
                    probe.countWakeup();
                }
            } else {
                Thread.onSpinWait();
            }
        }
        approaching = null;
    }

    private void takeBack() {
        if (offered != null) {
            engine.add(offered);
            offered = null;
        }
    }

    /** Moves with the clock every deadline that came from a delay or a period. */
    private void shiftDelays(long stepMillis) {
        takeBack();
        List<TimerTask> tasks = contents();
        engine.clear();
        engine.advance(clock.nowMillis());
        for (TimerTask task : tasks) {
            TimerTaskState.Origin origin = TimerTaskState.of(task).origin;
            long shifted = Timers.deadlineMillis(task) + stepMillis;
            if (origin != null && origin.byDelay() && shifted >= 0) {
                synchronized (Objects.requireNonNull(Timers.lock(task))) {
                    Timers.setDeadlineMillis(task, shifted);
                }
            }
            engine.add(task);
        }
        headMillis = 0;
    }

    private List<TimerTask> contents() {
        List<TimerTask> tasks = new ArrayList<>(size);
        engine.forEach(tasks::add);
        return tasks;
    }

    private static final class Dummy extends TimerTask {
        Dummy() {
            cancel();
        }

        @Override
        public void run() {}
    }
}
