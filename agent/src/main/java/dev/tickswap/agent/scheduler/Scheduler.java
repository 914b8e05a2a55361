package dev.tickswap.agent.scheduler;

import dev.tickswap.agent.probe.CascadeRecorder;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.Migration;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.Swappable;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.engine.BinaryHeapEngine;
import dev.tickswap.core.engine.Engine;
import dev.tickswap.core.engine.EngineKind;
import dev.tickswap.core.engine.Geometry;
import dev.tickswap.core.engine.TimerAccess;
import dev.tickswap.core.event.ChangeCause;
import dev.tickswap.core.protocol.TaskList;
import dev.tickswap.core.store.TimerStore;
import dev.tickswap.core.store.WakePolicy;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/*
 * The permanent object behind one executor or Timer: its settings, its wake policy, and where its timers are.
 *
 * While "store" is null the JDK's own code runs on the JDK's own heap. A migration takes that heap's array over in one
 * step, or hands a finished one back in one step, so the two never hold timers at once. All that lies between is the
 * store's move, in batches. The migrating thread does them, and so does any worker that has nothing due: a migration whose
 * thread has died still ends.
 *
 * The subclass's lock guards the store, the settings and the move. Events are written after it is released.
 */
public abstract class Scheduler<T> implements Swappable, TimerStore.Owner<T> {
    /** Whether {@code cancel=remove} has ever applied in this JVM. Until then the hooks need not look for it. */
    @SuppressWarnings("NonFinalStaticField")
    public static boolean anyRemovesCancelled;

    public final SchedulerProbe probe;

    /** Null while the JDK's own heap is in use. */
    public volatile @Nullable TimerStore<T> store;

    public WakePolicy wakePolicy;
    /** Whether {@code cancel=remove} applies. */
    public volatile boolean removesCancelled;

    final TimerAccess<T> access;
    final TimeUnit unit;

    private final CascadeRecorder cascades;
    private Settings settings;
    private volatile @Nullable Move<T> move;

    /** Starts on the JDK's queue, with no policy. */
    protected Scheduler(SchedulerProbe probe, TimerAccess<T> access, TimeUnit unit) {
        this.probe = probe;
        this.access = access;
        this.unit = unit;
        this.cascades = new CascadeRecorder(probe);
        this.settings = probe.settings().stock();
        this.wakePolicy = WakePolicy.of(settings, unit);
    }

    /** The nearest that this scheduler can have to some settings, and why they differ. */
    public record Fit(Settings settings, @Nullable String reason) {}

    /** May be called without the lock for a guess. With all of {@link #withLock}'s it is the truth. */
    protected abstract Fit fit(Settings wanted);

    /** Whether the JDK's heap, as it is now, is in an order that an engine can take over. Needs the lock. */
    protected abstract boolean canLeaveJdkHeap(Settings wanted);

    protected abstract long now();

    /** Runs an action with every lock that a change of backend needs. */
    protected abstract void withLock(Runnable action);

    /** Lets those in who waited for the last batch. No lock is held. */
    protected abstract void yieldLock();

    /** An empty heap in an array that the JDK's queue could use. */
    protected abstract BinaryHeapEngine<T> newJdkHeap();

    /** The JDK's own heap as it is now. Needs the lock. */
    protected abstract BinaryHeapEngine<T> jdkHeap();

    /** Sets {@link #store} to one that has the JDK's timers, and leaves the JDK's heap empty; or throws and has not. */
    protected abstract void takeOver(TimerStore<T> successor);

    /** Gives a heap to the JDK's queue and clears {@link #store}; or throws and has not. Needs the lock. */
    protected abstract void handBack(BinaryHeapEngine<T> heap);

    /** Has the sleeping workers look again, as their plans may no longer hold. No lock is held. */
    protected abstract void wakeWorkers();

    /** Takes our state out of the JDK's objects, for good. The JDK's heap is in use, and no lock is held. */
    protected abstract void unhook();

    /** Has the waiting threads leave our frames and woven ones, as far as they can. No lock is held. */
    protected abstract void restartWaits();

    /** The migrating thread's last step. No lock is held. */
    protected void afterMove() {}

    /** {@link TaskList#UNKNOWN} for a task whose deadline only its own code knows. It needs no lock. */
    protected long dueInNanos(T timer, long now) {
        return Math.max(-Long.MAX_VALUE, unit.toNanos(access.deadline(timer) - now));
    }

    /** Describes a task to a visitor. No lock is held. */
    protected abstract void visit(T timer, long dueInNanos, PendingVisitor visitor);

    /** The settings in effect. With {@code tick=auto} they have the geometry that the wheel began with. */
    public final Settings settings() {
        return settings;
    }

    @Override
    public final Engine<T> newEngine(Settings target, long now) {
        return target.engine() == EngineKind.JDK ? newJdkHeap() : target.newEngine(access, cascades, unit, now);
    }

    /** Gives a scheduler that nobody can use yet the settings that its probe asks for. */
    public final void start() {
        Fit fit = fit(probe.settings());
        if (fit.reason() != null) {
            probe.fallBack(fit.settings(), fit.reason());
        }
        Settings first = fit.settings();
        WakePolicy policy = WakePolicy.of(first, unit);
        if (first.engine() != EngineKind.JDK) {
            takeOver(new TimerStore<>(this, access, unit, first, newEngine(first, now()), now()));
        }
        settings = first;
        wakePolicy = policy;
        removesCancelled = first.cancel() == Settings.Cancel.REMOVE;
        if (removesCancelled) {
            anyRemovesCancelled = true;
        }
    }

    @Override
    public Migration migrate(Settings wanted) {
        return migrate(wanted, ChangeCause.SWAP);
    }

    /** Call it once our state is in the JDK's objects, so that a detach finds it there. */
    public final void enlist() {
        AllSchedulers.add(this);
    }

    protected final Migration migrate(Settings wanted, ChangeCause cause) {
        Settings allowed = AllSchedulers.areLeaving() ? wanted.stock() : wanted;
        Move<T> own = new Move<>(this, cause, allowed, fit(allowed));
        if (needsMove(own.fit.settings())) {
            // Outside the lock, as the memory for a million timers takes milliseconds to get.
            own.target = newEngine(own.fit.settings(), now());
            own.target.reserve(depth());
        }
        withLock(own);
        own.announce();
        wakeWorkers();
        while (!own.over && !own.starved) {
            yieldLock();
            withLock(own);
            writeEvents();
        }
        wakeWorkers();
        afterMove();
        writeEvents(own);
        return own.result();
    }

    /** Does one batch of a cascade or move, and returns false if none was wanted. Needs the lock. */
    public final boolean work(TimerStore<T> timers, long now) {
        Move<T> current = move;
        boolean timed = current != null && !current.over;
        long startNanos = timed ? System.nanoTime() : 0;
        boolean worked = timers.work(now);
        if (current != null && timed) {
            current.held(startNanos);
            current.tasks = timers.moved() - current.movedBefore;
            current.starved = timers.isStarved();
        }
        BinaryHeapEngine<T> heap = timers.jdkHeap();
        if (heap != null) {
            handBack(heap);
        }
        if (current != null && timers.isSettled()) {
            current.over = true;
        }
        return worked || heap != null;
    }

    /** Writes the events of the last batch. Call it without the lock. It throws nothing. */
    public final void writeEvents() {
        writeEvents(move);
    }

    private void writeEvents(@Nullable Move<T> current) {
        try {
            cascades.write();
            if (current != null && current.over) {
                current.report();
            }
        } catch (Throwable e) {
            LostReports.count++;
        }
    }

    @Override
    public void dropped(T timer) {
        countDropped();
    }

    /** Counts a cancelled task that the current move has freed. */
    public final void countDropped() {
        Move<T> current = move;
        if (current != null) {
            current.dropped++;
        }
    }

    @Override
    public final void refitting(Geometry geometry) {
        TimerStore<T> timers = store;
        Move<T> own = new Move<>(this, ChangeCause.AUTO_TICK, settings, new Fit(settings.withGeometry(geometry), null));
        own.begun = true;
        own.movedBefore = timers == null ? 0 : timers.moved();
        // A store refits only once it is settled. The thread of the move before may still be waiting to hear that.
        if (move != null) {
            move.over = true;
        }
        move = own;
    }

    @Override
    public final int[] timersPerLevel() {
        TimerStore<T> timers = store;
        return timers == null ? new int[0] : timers.timersPerLevel();
    }

    @Override
    public final void forEachPending(int limit, PendingVisitor visitor) {
        QueueInspection.forEachPending(this, limit, visitor);
    }

    @Override
    public final long overdueNanos() {
        return QueueInspection.overdueNanos(this);
    }

    /** A migration's first step. Needs the lock. */
    final void begin(Move<T> own) {
        Fit fit = fit(own.wanted);
        Settings to = fit.settings();
        WakePolicy policy = WakePolicy.of(to, unit);
        boolean removes = to.cancel() == Settings.Cancel.REMOVE;
        TimerStore<T> timers = store;
        boolean moves = needsMove(to) && (timers != null || canLeaveJdkHeap(own.wanted));
        Engine<T> target = own.target;
        if (moves && (target == null || to.engine() != own.fit.settings().engine())) {
            target = newEngine(to, now());
        }
        own.target = null;
        own.from = settings;
        own.movedBefore = timers == null ? 0 : timers.moved();
        if (moves && target != null && timers != null) {
            timers.moveTo(target, to);
        } else if (moves && target != null) {
            TimerStore<T> successor = new TimerStore<>(this, access, unit, to, target, now());
            successor.inherit(jdkHeap());
            takeOver(successor);
        }
        own.fit = fit;
        own.begun = true;
        own.over = store == null;
        own.superseded = move;
        if (move != null) {
            move.over = true;
        }
        move = own;
        settings = to;
        wakePolicy = policy;
        removesCancelled = removes;
        if (removes) {
            anyRemovesCancelled = true;
        }
    }

    /** Whether the timers must pass to a new structure, if only to leave the cancelled ones behind. */
    private boolean needsMove(Settings to) {
        Settings from = settings;
        boolean isWheel = !to.slots().isEmpty();
        return to.engine() != from.engine()
                || (to.cancel() == Settings.Cancel.REMOVE && from.cancel() != to.cancel())
                || (isWheel && (to.tickNanos() != from.tickNanos() || to.autoTick() != from.autoTick()))
                // The new settings are recorded with their own geometry, so a wheel that has refitted starts again.
                || (to.autoTick() && !to.equals(from))
                || !to.slots().equals(from.slots());
    }
}
