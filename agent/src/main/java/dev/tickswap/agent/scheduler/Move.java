package dev.tickswap.agent.scheduler;

import dev.tickswap.agent.probe.EventSink;
import dev.tickswap.agent.probe.EventSinks;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.Migration;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.engine.Engine;
import dev.tickswap.core.engine.Geometry;
import dev.tickswap.core.event.ChangeCause;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.store.TimerStore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One migration: how far it has got, and its report. Running it, with the scheduler's lock, takes its next step. */
final class Move<T> implements Runnable {
    final Settings wanted;
    Scheduler.Fit fit;
    Settings from;
    /** Made in advance, for {@link #fit}'s first guess. */
    @Nullable
    Engine<T> target;
    /** The move before this one, which may not have been reported. */
    @Nullable
    Move<T> superseded;

    boolean begun;
    volatile boolean over;
    boolean starved;
    long movedBefore;
    long tasks;
    long dropped;

    private final Scheduler<T> scheduler;
    private final ChangeCause cause;
    private final EventSink.@Nullable Span entry;
    private final AtomicBoolean reported = new AtomicBoolean();
    private volatile boolean announced;
    private long longestStallNanos;

    Move(Scheduler<T> scheduler, ChangeCause cause, Settings wanted, Scheduler.Fit fit) {
        this.scheduler = scheduler;
        this.cause = cause;
        this.wanted = wanted;
        this.fit = fit;
        this.from = scheduler.settings();
        this.announced = cause == ChangeCause.AUTO_TICK;
        EventSink sink = EventSinks.current();
        this.entry = sink.isOn() ? sink.begin(Event.EngineChanged.class) : null;
    }

    @Override
    public void run() {
        TimerStore<T> timers = scheduler.store;
        if (!begun) {
            long startNanos = System.nanoTime();
            scheduler.begin(this);
            held(startNanos);
        } else if (timers != null && !over) {
            scheduler.work(timers, scheduler.now());
        } else {
            over = true;
        }
    }

    void held(long sinceNanos) {
        longestStallNanos = Math.max(longestStallNanos, System.nanoTime() - sinceNanos);
    }

    /** Starts the scheduler's new generation in its probe. No lock is held. */
    void announce() {
        Move<T> earlier = superseded;
        superseded = null;
        try {
            if (earlier != null) {
                earlier.report();
            }
            synchronized (scheduler) {
                // Of two moves at once, the one whose settings stand has the last word.
                if (!scheduler.settings().equals(fit.settings())) {
                    announced = true;
                    return;
                }
                if (cause == ChangeCause.FALLBACK && scheduler.probe.restartIfUnused(fit.settings(), fit.reason())) {
                    reported.set(true);
                } else {
                    scheduler.probe.change(wanted, fit.settings(), fit.reason(), !from.equals(fit.settings()));
                }
            }
        } catch (Throwable e) {
            LostReports.count++;
        }
        announced = true;
    }

    /** Writes the move's event, once. No lock is held. */
    void report() {
        if (!announced || reported.get() || reported.getAndSet(true)) {
            return;
        }
        Settings to = fit.settings();
        boolean refits = cause == ChangeCause.AUTO_TICK;
        if (refits) {
            scheduler.probe.refit(new Geometry(to.tickNanos(), to.slots()));
        }
        Migration result = result();
        if (entry != null && (refits || result.changed())) {
            entry.commit(new Event.EngineChanged(
                    Event.UNTIMED,
                    scheduler.probe.id(),
                    Event.UNTIMED,
                    scheduler.probe.generation().number(),
                    from.engine().toString(),
                    to.engine().toString(),
                    cause,
                    result.reason(),
                    tasks,
                    dropped,
                    longestStallNanos,
                    to.tickNanos()));
        }
    }

    Migration result() {
        String reason = over || !starved ? fit.reason() : "memory is short, so its own threads will finish the move";
        return new Migration(from, fit.settings(), reason, tasks, dropped, longestStallNanos);
    }
}
