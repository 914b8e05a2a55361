package dev.tickswap.core.store;

import dev.tickswap.core.config.Settings;
import dev.tickswap.core.engine.BinaryHeapEngine;
import dev.tickswap.core.engine.Engine;
import dev.tickswap.core.engine.EngineKind;
import dev.tickswap.core.engine.Geometry;
import dev.tickswap.core.engine.NoRoom;
import dev.tickswap.core.engine.TimerAccess;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/*
 * One scheduler's timers, whichever engines they are in and whatever has been thrown. Like an engine it has no thread,
 * clock or lock; every method needs the owner's.
 *
 * Moving. New timers go to "engine". Any others are in "leaving", and work() moves them over a batch at a time, while the
 * earliest of all the heads fires. A swap, a fall-back to the JDK's heap and a new tick are all this one move.
 *
 * No memory. An engine that cannot grow says so with NoRoom and stays whole. A new timer then goes to a small spare heap,
 * so that a periodic task can always be queued again. A cascade or move is put off for a second, and until then the first
 * timer is found by reading every cell: slow, but the task that would free the memory still runs.
 *
 * Any other throwable, above all a stack overflow, can cut an engine at any call. The catch blocks here make no call: they
 * mark the store damaged and note the timer in doubt. The next operation rebuilds the engine from its cells, and the one
 * that failed has then not happened. Banging the stack before each change lost: it costs every call, and does nothing
 * about a class that fails to link.
 */
public final class TimerStore<T> {
    /** Timers moved between engines per hold of the lock. */
    static final int BATCH = 256;

    private static final int SPARE_CELLS = 8;

    /** What a store asks of its scheduler. It is called with the lock held. */
    public interface Owner<T> {
        /** An empty engine for these settings. For the JDK's own queue it is a {@link BinaryHeapEngine}. */
        Engine<T> newEngine(Settings settings, long now);

        /** Whether a timer is to be dropped and not moved. */
        default boolean drops(T timer) {
            return false;
        }

        default void dropped(T timer) {}

        /** The store has begun to move to a geometry of its own choice. */
        default void refitting(Geometry geometry) {}
    }

    /** Exact between operations. A field, so that it can be read where no call may be made. */
    public int size;

    private final Owner<T> owner;
    private final TimerAccess<T> access;
    private final TimeUnit unit;
    /** Converted in advance, as the first conversion loads a class, and this one is needed on a full heap. */
    private final long second;

    private Settings settings;
    private Engine<T> engine;
    /** The spare heap alone. */
    private Engine<T>[] onlySpare;
    /** The spare heap, then the engines that are being emptied. */
    private Engine<T>[] leaving;

    private @Nullable TickFitter fitter;
    private long now;
    private long moved;
    /** Whether {@code engine} has every timer, is whole, and has memory. */
    private boolean settled = true;

    private boolean starved;
    private long retryAt;
    private boolean damaged;
    private @Nullable T halfRemoved;
    private @Nullable T halfAdded;

    /** Starts with an engine that {@link Owner#newEngine} has made for these settings. */
    public TimerStore(
            Owner<T> owner, TimerAccess<T> access, TimeUnit unit, Settings settings, Engine<T> engine, long now) {
        this.now = now;
        this.owner = owner;
        this.access = access;
        this.unit = unit;
        this.second = unit.convert(1, TimeUnit.SECONDS);
        this.onlySpare = newSpare();
        this.leaving = onlySpare;
        this.settings = settings;
        this.engine = engine;
        this.fitter = fitterFor(settings);
        this.size = engine.size();
    }

    /** Adds a timer, or throws and has not. Returns when a worker is needed for it. */
    public long add(T timer) {
        repairIfDamaged();
        if (fitter != null && fitter.isWatching()) {
            fitter.adding(access.deadline(timer) - now);
        }
        long neededAt;
        try {
            try {
                neededAt = engine.add(timer);
            } catch (NoRoom e) {
                settled = false;
                neededAt = onlySpare[0].add(timer);
            }
        } catch (NoRoom e) {
            throw new OutOfMemoryError(e.getMessage());
        } catch (Throwable e) {
            damaged = true;
            settled = false;
            halfAdded = timer;
            throw e;
        }
        size++;
        return neededAt;
    }

    /** Removes a timer by its position, or throws and has not. Its position stays as it was. */
    public boolean remove(T timer) {
        Engine<T> holder = holderOf(timer);
        if (holder == null) {
            return false;
        }
        try {
            holder.remove(timer);
            if (fitter != null) {
                fitter.removing(1);
            }
        } catch (Throwable e) {
            damaged = true;
            settled = false;
            halfRemoved = timer;
            throw e;
        }
        size--;
        return true;
    }

    public boolean contains(T timer) {
        return holderOf(timer) != null;
    }

    /** Removes the earliest timer if it is due. Returns null if it is not, or if {@link #work} must come first. */
    public @Nullable T pollDue(long time) {
        T timer = settled ? engine.peekDue(time) : peekDue(time);
        if (timer != null) {
            removeFirst(timer);
        }
        return timer;
    }

    /** The same, and leaves it. */
    public @Nullable T peekDue(long time) {
        T timer = peek();
        return timer == null || access.deadline(timer) - time > 0 ? null : timer;
    }

    /** The earliest timer. Null if there is none, or if {@link #settle} must come first. */
    public @Nullable T peek() {
        repairIfDamaged();
        return settled
                ? engine.peek()
                : starved
                        ? SeveralEngines.earliestCell(access, engine, leaving)
                        : SeveralEngines.earliestHead(access, engine, leaving);
    }

    /** Removes the timer that {@link #peek} has just given, or throws and has not. */
    public void removeFirst(T timer) {
        try {
            if (settled) {
                engine.removeFirst();
            } else {
                SeveralEngines.remove(timer, engine, leaving);
            }
        } catch (Throwable e) {
            damaged = true;
            settled = false;
            halfRemoved = timer;
            throw e;
        }
        size--;
    }

    /** Removes the timers that a test picks, and returns how many. After a throwable some of them may have gone. */
    public int removeIf(Predicate<? super T> test) {
        repairIfDamaged();
        int removed;
        try {
            removed = engine.removeIf(test);
            for (int index = settled ? leaving.length : 0; index < leaving.length; index++) {
                removed += leaving[index].removeIf(test);
            }
            if (fitter != null) {
                fitter.removing(removed);
            }
        } catch (Throwable e) {
            damaged = true;
            settled = false;
            throw e;
        }
        size -= removed;
        return removed;
    }

    /** Tells the time. Returns true if {@code tick=auto} has begun a move, for which a worker should wake. */
    public boolean advance(long time) {
        now = time;
        repairIfDamaged();
        try {
            engine.advance(time);
        } catch (Throwable e) {
            damaged = true;
            settled = false;
            throw e;
        }
        Geometry better = fitter == null || !settled ? null : fitter.refit(time, size);
        if (better == null) {
            return false;
        }
        Settings refitted = settings.withGeometry(better);
        replace(owner.newEngine(refitted, time), refitted, fitter);
        owner.refitting(better);
        return true;
    }

    /** Does one bounded batch of the cascading or moving that is wanted by now, and returns false if there was none. */
    public boolean work(long time) {
        now = time;
        starved &= time - retryAt < 0;
        return batch(false);
    }

    /** Does one bounded batch of what {@link #peek} needs, and returns false if there was none. */
    public boolean settle() {
        return batch(true);
    }

    /** After {@link #work} has returned false: how long nothing needs doing; {@code Long.MAX_VALUE} when empty. */
    public long idleTime(long time) {
        T first = starved ? peek() : null;
        return first == null ? engine.idleTime(time) : Math.min(access.deadline(first) - time, retryAt - time);
    }

    /** Every timer, in no particular order. */
    public Object[] toArray() {
        repairIfDamaged();
        Object[] timers = new Object[size];
        int index = engine.copyTo(timers, 0);
        for (Engine<T> other : leaving) {
            index = other.copyTo(timers, index);
        }
        return timers;
    }

    /** The engines that have every timer between them. */
    public List<Engine<T>> engines() {
        repairIfDamaged();
        return List.of(withLeaving(engine));
    }

    /** The engine that takes new timers, and outside a move has them all. */
    public Engine<T> engine() {
        return engine;
    }

    /** May be called without the lock. */
    public int[] timersPerLevel() {
        return engine.timersPerLevel();
    }

    /** Begins to move every timer to an empty engine. */
    public void moveTo(Engine<T> target, Settings targetSettings) {
        repairIfDamaged();
        replace(target, targetSettings, fitterFor(targetSettings));
    }

    /** Takes in the timers of another engine, or throws and has not. */
    public void inherit(Engine<T> other) {
        repairIfDamaged();
        int more = other.size();
        leaving = withLeaving(other);
        size += more;
        settled = false;
    }

    /** Makes sure that this many timers can be added even if memory runs out. The store must be settled. */
    public void reserveSpare(int timers) {
        onlySpare[0].reserve(timers);
    }

    /** Has the next operation rebuild the engine. Call it before changing the deadlines of timers that are here. */
    public void invalidate() {
        damaged = true;
        settled = false;
    }

    /** Whether no move is under way. */
    public boolean isSettled() {
        return settled;
    }

    public boolean isStarved() {
        return starved;
    }

    /** How many timers have moved from one engine to another. */
    public long moved() {
        return moved;
    }

    /** The heap to hand to the JDK, once every timer is in one. */
    public @Nullable BinaryHeapEngine<T> jdkHeap() {
        return settled && settings.engine() == EngineKind.JDK ? (BinaryHeapEngine<T>) engine : null;
    }

    private @Nullable Engine<T> holderOf(T timer) {
        repairIfDamaged();
        return engine.contains(timer) ? engine : settled ? null : SeveralEngines.holderOf(timer, leaving);
    }

    private void replace(Engine<T> target, Settings targetSettings, @Nullable TickFitter targetFitter) {
        leaving = withLeaving(engine);
        engine = target;
        settings = targetSettings;
        fitter = targetFitter;
        starved = false;
        settled = false;
    }

    private Engine<T>[] withLeaving(Engine<T> other) {
        Engine<T>[] more = Arrays.copyOf(leaving, leaving.length + 1);
        more[leaving.length] = other;
        return more;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private Engine<T>[] newSpare() {
        return new Engine[] {new BinaryHeapEngine<>(access, new Object[SPARE_CELLS], 0, 0)};
    }

    private @Nullable TickFitter fitterFor(Settings wanted) {
        return wanted.autoTick() ? new TickFitter(new Geometry(wanted.tickNanos(), wanted.slots()), unit) : null;
    }

    private boolean batch(boolean forPeek) {
        repairIfDamaged();
        try {
            if (settled) {
                return forPeek ? engine.settle() : engine.cascade(now);
            }
            return !starved && (cascadeWhatIsDue() || moveBatch());
        } catch (NoRoom e) {
            starved = true;
            settled = false;
            retryAt = now + second;
            return true;
        } catch (Throwable e) {
            damaged = true;
            settled = false;
            throw e;
        }
    }

    /** During a move, an engine cascades only where a timer that may be due is waiting for it. */
    private boolean cascadeWhatIsDue() {
        for (int index = -1; index < leaving.length; index++) {
            Engine<T> each = index < 0 ? engine : leaving[index];
            if (each.size() > 0 && each.peek() == null && each.earliestPossible() - now <= 0 && each.cascade(now)) {
                return true;
            }
        }
        return false;
    }

    private boolean moveBatch() {
        engine.advance(now);
        boolean inOrder = engine.needsOrder();
        int left = BATCH;
        for (Engine<T> source : leaving) {
            for (; source.size() > 0; left--) {
                T timer = inOrder ? source.peek() : source.last();
                if (left == 0 || timer == null) {
                    return left == 0 || source.settle();
                }
                move(timer, source, inOrder);
            }
        }
        engine.reserve(0);
        leaving = onlySpare;
        settled = true;
        return true;
    }

    private void move(T timer, Engine<T> source, boolean isFirst) {
        boolean drops = owner.drops(timer);
        if (!drops) {
            engine.add(timer);
        }
        if (isFirst) {
            source.removeFirst();
        } else {
            source.removeLast();
        }
        if (drops) {
            size--;
            owner.dropped(timer);
        } else {
            moved++;
        }
    }

    private void repairIfDamaged() {
        if (damaged) {
            repair();
        }
    }

    /** Changes no cell and no field until its last call has returned, so it can be cut short and begun again. */
    private void repair() {
        Engine<T> whole = owner.newEngine(settings, now);
        Engine<T>[] spare = newSpare();
        int salvaged = SeveralEngines.salvage(whole, halfAdded, halfRemoved, engine, leaving);
        engine = whole;
        onlySpare = spare;
        leaving = spare;
        size = salvaged;
        halfAdded = null;
        halfRemoved = null;
        starved = false;
        damaged = false;
        settled = true;
    }
}
