package dev.tickswap.agent.probe;

import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.engine.EngineKind;
import dev.tickswap.core.engine.Geometry;
import dev.tickswap.core.event.Event.Failure;
import dev.tickswap.core.event.State;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known about one scheduler. It can outlive the scheduler, so it holds neither that nor any waiting task. */
public final class SchedulerProbe extends SchedulerTotals {
    private final SchedulerRegistry registry;
    private final long id;
    private final SchedulerKind kind;
    private final Site site;
    private final long createdMillis = System.currentTimeMillis();
    private final CallTimer calls = new CallTimer(this);
    private final List<String> creators;
    private final Sampling sampling;
    private final StatsMark statsMark = new StatsMark();

    private volatile Generation generation;

    private volatile @Nullable String name;
    private volatile @Nullable WeakReference<SchedulerGauge> gauge;
    private volatile @Nullable State ending;

    volatile @Nullable Shutdown shutdown;
    /** Set for a few runs now and then, while something records. */
    volatile @Nullable RunSample runSample;

    /**
     * The settings of one stretch of a scheduler's life.
     *
     * @param reason why the engine in effect is not the one asked for
     */
    public record Generation(
            int number,
            long startMillis,
            Settings requested,
            Settings inEffect,
            @Nullable String reason) {}

    SchedulerProbe(
            SchedulerRegistry registry,
            long id,
            SchedulerKind kind,
            Site site,
            List<String> creators,
            Settings settings) {
        this.registry = registry;
        this.id = id;
        this.kind = kind;
        this.site = site;
        this.creators = creators;
        this.generation = new Generation(0, createdMillis, settings, settings, null);
        this.sampling = new Sampling(id, this, registry.budgets(), settings.sample());
    }

    /** Makes the scheduler known, once it is set up. */
    public void open(SchedulerGauge source) {
        gauge = new WeakReference<>(source);
        registry.opened(this);
    }

    /** Notes, before it is open, that the scheduler starts with other settings than it was asked to, and why. */
    public void fallBack(Settings inEffect, String reason) {
        Settings requested = generation.requested();
        generation = new Generation(
                0, createdMillis, requested, inEffect, inEffect.engine() == requested.engine() ? null : reason);
    }

    /** A scheduler that falls back at its very first task never had the other engine. Returns false for any other. */
    public boolean restartIfUnused(Settings inEffect, @Nullable String reason) {
        if (reason == null || generation.number() != 0 || totals().added() != 0) {
            return false;
        }
        fallBack(inEffect, reason);
        registry.describe(this);
        return true;
    }

    /** Notes a live scheduler's new settings, and closes the figures of the old. Call it without the queue's lock. */
    public void change(Settings requested, Settings inEffect, @Nullable String reason, boolean changed) {
        Generation old = generation;
        Generation next = new Generation(
                old.number() + (changed ? 1 : 0),
                changed ? System.currentTimeMillis() : old.startMillis(),
                requested,
                changed ? inEffect : old.inEffect(),
                reason);
        try {
            EventSinks.current().writeTotals(this);
        } finally {
            generation = next;
            sampling.follow(inEffect.sample());
        }
        EventSinks.current().writeTotals(this);
        registry.describe(this);
    }

    /** Notes the geometry that {@code tick=auto} has chosen, which starts no new generation. */
    public void refit(Geometry geometry) {
        Generation old = generation;
        if (old.inEffect().autoTick()) {
            generation = new Generation(
                    old.number(),
                    old.startMillis(),
                    old.requested(),
                    old.inEffect().withGeometry(geometry),
                    old.reason());
        }
    }

    /** Takes the scheduler's name from its thread's, unless that is one of the JDK's and the creator is known. */
    public void nameAfter(String threadName) {
        int end = threadName.length();
        while (end > 0 && "0123456789-_#. ".indexOf(threadName.charAt(end - 1)) >= 0) {
            end--;
        }
        String stem = threadName.substring(0, end);
        boolean standard =
                stem.equals("Timer") || stem.equals("Thread") || (stem.startsWith("pool-") && stem.endsWith("-thread"));
        if (!stem.isEmpty() && (!standard || !site.isKnown())) {
            name = kind == SchedulerKind.TIMER ? threadName : stem;
        }
    }

    public void name(String exactName) {
        name = exactName;
    }

    /** Gives the geometry of a library's own wheel, before the scheduler is open. */
    public void describeWheel(long tickNanos, List<Integer> slots) {
        Settings own = settings().withGeometry(new Geometry(tickNanos, slots));
        generation = new Generation(0, createdMillis, own, own, null);
    }

    /** Ends the scheduler. Only the first call counts. */
    public void end(State state) {
        synchronized (this) {
            if (ending != null) {
                return;
            }
            ending = state;
        }
        registry.ended(this);
    }

    /** Records an add that {@link #countQueued} has counted. Call it without the queue's lock, on the adding thread. */
    public void recordAdd(long timerId, Object work, long delayNanos, long periodNanos) {
        EventSink sink = EventSinks.current();
        int weight = sink.isOn() ? sampling.pick(timerId, periodNanos != 0) : 0;
        boolean recorded = weight > 0;
        int rearm = periodNanos == 0 && sink.isOn() ? noteRearm(work, delayNanos) : 0;
        // A periodic task may be all that a later recording sees, so its site is taken even now.
        if (recorded || periodNanos != 0) {
            TaskName task = periodNanos == 0 ? TaskNames.of(work) : TaskNames.ofNewPeriodic(work);
            registry.noteSite(task);
            if (periodNanos != 0) {
                Lifecycle.periodicAdded(this, timerId, task, periodNanos);
            }
            if (recorded) {
                sink.added(this, timerId, task, Math.max(0, delayNanos), periodNanos, rearm, weight);
            }
        }
    }

    /** See {@link Event.Add#rearm}. A task that only ever calls {@code execute} on itself is a loop, and no timer. */
    private int noteRearm(Object work, long delayNanos) {
        WorkerProbe worker = CurrentRun.find();
        if (worker == null) {
            return 0;
        }
        TaskName task = TaskNames.of(work);
        int rearm = worker.countRearm(task);
        RunSample runs = runSample;
        if (rearm > 0 && runs != null && worker.probe() == this) {
            runs.rearmed(task, work, delayNanos);
        }
        if (delayNanos != 0 && !task.hadDelay) {
            task.hadDelay = true;
        }
        return task.hadDelay || kind != SchedulerKind.EXECUTOR ? rearm : 0;
    }

    /** Records a cancel that {@link #countCancel} has counted, if {@link #records} wants it. */
    public void recordCancel(long timerId, @Nullable Object work, boolean periodic, boolean retained) {
        int weight = sampling.pick(timerId, periodic);
        if (weight == 0) {
            return;
        }
        try {
            CallTimer.pauseOrResume();
            EventSinks.current().cancelled(this, timerId, TaskNames.of(work), retained, weight);
            CallTimer.pauseOrResume();
        } catch (Throwable e) {
            CallTimer.abandon();
            throw e;
        }
    }

    /** Whether this timer's add or cancel would be written now. It reads no clock and allocates nothing. */
    public boolean records(long timerId, boolean periodic) {
        return EventSinks.isOn() && sampling.has(timerId, periodic);
    }

    void failed(Failure failure) {
        countFailure();
        Lifecycle.failed(this, failure);
        registry.failed(failure);
        int weight = failure.periodic() || failure.timerDied() || !EventSinks.isOn() ? 1 : sampling.pickFailure();
        if (weight > 0) {
            EventSinks.current().write(weight == 1 ? failure : failure.withWeight(weight));
        }
    }

    /** Null unless it has been shut down since the agent was loaded. */
    public @Nullable Shutdown shutdown() {
        return shutdown;
    }

    public long id() {
        return id;
    }

    public SchedulerKind kind() {
        return kind;
    }

    public String name() {
        String threads = name;
        return threads == null ? site.method() : threads;
    }

    public String createdAt() {
        return site.text();
    }

    public long createdMillis() {
        return createdMillis;
    }

    /** The settings in effect. */
    public Settings settings() {
        return generation.inEffect();
    }

    public EngineKind requestedEngine() {
        return generation.requested().engine();
    }

    public @Nullable String engineReason() {
        return generation.reason();
    }

    public Generation generation() {
        return generation;
    }

    /** The classes on the stack that created it, innermost first, as far as the agent looked. */
    public List<String> creators() {
        return creators;
    }

    public Sampling sampling() {
        return sampling;
    }

    public StatsMark statsMark() {
        return statsMark;
    }

    public CallTimer calls() {
        return calls;
    }

    /** Null once the scheduler has been collected. */
    public @Nullable SchedulerGauge gauge() {
        WeakReference<SchedulerGauge> reference = gauge;
        return reference == null ? null : reference.get();
    }

    public State state() {
        State ended = ending;
        SchedulerGauge source = gauge();
        return ended != null ? ended : source == null ? State.COLLECTED : source.state();
    }
}
