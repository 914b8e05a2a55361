package dev.tickswap.analyzer.replay;

import static dev.tickswap.analyzer.replay.ReplayTimer.NEVER;

import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.engine.BinaryHeapEngine;
import dev.tickswap.core.engine.Engine;
import dev.tickswap.core.engine.EngineKind;
import dev.tickswap.core.store.TimerStore;
import dev.tickswap.core.store.WakePolicy;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Plays one script once through a new engine, as a scheduler would whose tasks take no time. */
final class Player implements TimerStore.Owner<ReplayTimer> {
    /** Linux's default timer slack. With no least sleep, timers a microsecond apart would each cost a wake-up. */
    private static final long LEAST_SLEEP_NANOS = 50_000;

    private static final int ADDS_PER_CHECK = 256;
    private static final int JDK_HEAP_CELLS = 16;

    private final Script script;
    private final TimerStore<ReplayTimer> store;
    private final boolean isJdk;
    private final boolean isTimer;
    private final boolean removesAll;
    private final long leastSleep;
    private final WakePolicy wakePolicy;

    private long wakeTime = NEVER;
    private boolean signalled;
    /** A Timer's thread drops cancelled tasks from the head of its queue, and next looks there at this time. */
    private long headTime;

    private boolean newHead;
    private int cancelledHeld;
    private int nextCancel;
    private long fired;
    private long moved;
    private long wakeups;
    private int peakQueue;

    Player(Script script, Settings asked) {
        Settings settings = script.log.api() == SchedulerKind.TIMER ? asked.forTimer() : asked;
        this.script = script;
        this.isJdk = settings.engine() == EngineKind.JDK;
        this.store = new TimerStore<>(this, ReplayTimer.ACCESS, script.unit, settings, newEngine(settings, 0), 0);
        this.isTimer = script.log.api() == SchedulerKind.TIMER;
        this.removesAll = settings.cancel() == Settings.Cancel.REMOVE;
        this.leastSleep = script.unit.convert(LEAST_SLEEP_NANOS, TimeUnit.NANOSECONDS);
        this.wakePolicy = WakePolicy.of(settings, script.unit);
    }

    /** The JDK's real queues read the real clock and take their locks, so a heap of their layout stands in for them. */
    @Override
    public Engine<ReplayTimer> newEngine(Settings settings, long now) {
        return isJdk
                ? new BinaryHeapEngine<>(ReplayTimer.ACCESS, new ReplayTimer[JDK_HEAP_CELLS], 0, 0)
                : settings.newEngine(ReplayTimer.ACCESS, (level, count) -> moved += count, script.unit, now);
    }

    /** Returns false if it gave up because it was out of time. */
    boolean play(BooleanSupplier outOfTime) {
        ReplayTimer[] adds = script.adds;
        for (int index = 0; index < adds.length; index++) {
            if (index % ADDS_PER_CHECK == ADDS_PER_CHECK - 1 && outOfTime.getAsBoolean()) {
                return false;
            }
            ReplayTimer timer = adds[index];
            cancelUpTo(timer);
            // What is due at this instant goes first, or a periodic task would be queued twice as it is re-armed.
            wakeBefore(timer.addTime + 1);
            add(timer);
        }
        while (nextCancel < script.cancels.length) {
            cancel(script.cancels[nextCancel++]);
        }
        wakeBefore(script.end);
        work(script.end);
        return true;
    }

    Counts counts() {
        return new Counts(fired, moved + store.moved(), wakeups, peakQueue);
    }

    /** Plays the cancels that come before this add. At one instant, those of earlier timers do. */
    private void cancelUpTo(ReplayTimer added) {
        ReplayTimer[] cancels = script.cancels;
        while (nextCancel < cancels.length
                && cancels[nextCancel].cancelTime <= added.addTime
                && cancels[nextCancel].sequence < added.sequence) {
            cancel(cancels[nextCancel++]);
        }
    }

    private void cancel(ReplayTimer timer) {
        wakeBefore(timer.cancelTime);
        if (removesAll || !timer.retained) {
            store.remove(timer);
        } else {
            cancelledHeld++;
        }
    }

    private void add(ReplayTimer timer) {
        boolean refits = store.advance(timer.addTime);
        long needed = store.add(timer);
        peakQueue = Math.max(peakQueue, store.size);
        if (isTimer && (store.size == 1 || timer.deadline < headTime)) {
            headTime = timer.deadline;
            newHead = true;
        }
        // The JDK wakes its worker for every new first timer, the agent only if it would otherwise oversleep.
        if (!signalled && (isJdk ? store.peek() == timer : refits || onTick(needed) < wakeTime)) {
            signalled = true;
            wakeTime = Math.min(wakeTime, timer.addTime + leastSleep);
        }
    }

    private void wakeBefore(long time) {
        while (wakeTime < time) {
            wakeups++;
            work(wakeTime);
        }
    }

    private void work(long now) {
        do {
            for (ReplayTimer due = store.pollDue(now); due != null; due = store.pollDue(now)) {
                fired += due.isCancelled() ? 0 : 1;
                cancelledHeld -= due.isCancelled() ? 1 : 0;
                headTime = 0;
            }
        } while (store.work(now) || (isTimer && dropCancelledHead(now)));
        long idle = store.idleTime(now);
        if (isTimer && idle != Long.MAX_VALUE) {
            headTime = Math.max(headTime, now + idle);
        }
        newHead = false;
        wakeTime = idle == Long.MAX_VALUE ? NEVER : onTick(now + Math.max(idle, Math.max(1, leastSleep)));
        signalled = false;
    }

    /** Returns whether it did any work. To find its head, a wheel has to move timers that it could have left. */
    private boolean dropCancelledHead(long now) {
        if (cancelledHeld == 0 || (!newHead && now < headTime)) {
            return false;
        }
        if (store.settle()) {
            return true;
        }
        ReplayTimer head = Objects.requireNonNull(store.peek());
        if (head.cancelTime > now) {
            headTime = head.deadline;
            return false;
        }
        store.removeFirst(head);
        cancelledHeld--;
        headTime = 0;
        return true;
    }

    private long onTick(long time) {
        return time + wakePolicy.toTick(time);
    }
}
