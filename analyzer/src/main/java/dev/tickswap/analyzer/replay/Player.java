package dev.tickswap.analyzer.replay;

import static dev.tickswap.analyzer.replay.ReplayTimer.NEVER;

import dev.tickswap.agent.config.SchedulerKind;
import dev.tickswap.agent.config.Settings;
import dev.tickswap.agent.engine.Engine;
import dev.tickswap.agent.engine.EngineKind;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Plays one script once through a new engine, as a scheduler would whose tasks take no time. */
final class Player {
    /** Linux's default timer slack. With no least sleep, timers a microsecond apart would each cost a wake-up. */
    private static final long LEAST_SLEEP_NANOS = 50_000;

    private static final int ADDS_PER_CHECK = 256;

    private final Script script;
    private final Engine<ReplayTimer> engine;
    private final boolean isJdk;
    private final boolean isTimer;
    private final boolean removesAll;
    private final long leastSleep;
    /** What sleeps end on a multiple of. */
    private final long grain;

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
        this.engine = isJdk
                ? new JdkQueueModel()
                : settings.newEngine(ReplayTimer.ACCESS, (level, count) -> moved += count, script.unit, 0);
        this.isTimer = script.log.api() == SchedulerKind.TIMER;
        this.removesAll = settings.cancel() == Settings.Cancel.REMOVE;
        this.leastSleep = script.unit.convert(LEAST_SLEEP_NANOS, TimeUnit.NANOSECONDS);
        this.grain = settings.wake() == Settings.Wake.TICK
                ? script.unit.convert(settings.tickNanos(), TimeUnit.NANOSECONDS)
                : 1;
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
        return new Counts(fired, moved, wakeups, peakQueue);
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
            engine.remove(timer);
        } else {
            cancelledHeld++;
        }
    }

    private void add(ReplayTimer timer) {
        engine.advance(timer.addTime);
        long needed = engine.add(timer);
        peakQueue = Math.max(peakQueue, engine.size());
        if (isTimer && (engine.size() == 1 || timer.deadline < headTime)) {
            headTime = timer.deadline;
            newHead = true;
        }
        // The JDK wakes its worker for every new first timer, the agent only if it would otherwise oversleep.
        if (!signalled && (isJdk ? engine.peek() == timer : onGrain(needed) < wakeTime)) {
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
            for (ReplayTimer due = engine.pollDue(now); due != null; due = engine.pollDue(now)) {
                fired += due.isCancelled() ? 0 : 1;
                cancelledHeld -= due.isCancelled() ? 1 : 0;
                headTime = 0;
            }
        } while (engine.cascade(now) || (isTimer && dropCancelledHead(now)));
        long idle = engine.idleTime(now);
        if (isTimer && idle != Long.MAX_VALUE) {
            headTime = Math.max(headTime, now + idle);
        }
        newHead = false;
        wakeTime = idle == Long.MAX_VALUE ? NEVER : onGrain(now + Math.max(idle, Math.max(1, leastSleep)));
        signalled = false;
    }

    /** Returns whether it did any work. To find its head, a wheel has to move timers that it could have left. */
    private boolean dropCancelledHead(long now) {
        if (cancelledHeld == 0 || (!newHead && now < headTime)) {
            return false;
        }
        if (engine.settle()) {
            return true;
        }
        ReplayTimer head = Objects.requireNonNull(engine.peek());
        if (head.cancelTime > now) {
            headTime = head.deadline;
            return false;
        }
        engine.remove(head);
        cancelledHeld--;
        headTime = 0;
        return true;
    }

    private long onGrain(long time) {
        return grain == 1 ? time : time + Math.floorMod(-time, grain);
    }
}
