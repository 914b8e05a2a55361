package dev.tickswap.agent.probe;

import dev.tickswap.agent.config.SchedulerKind;
import dev.tickswap.agent.config.Settings;
import dev.tickswap.agent.engine.EngineKind;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What is known about one scheduler. It can outlive the scheduler, so it holds neither that nor any waiting task. */
public final class SchedulerProbe extends SchedulerTotals {
    private final SchedulerRegistry registry;
    private final long id;
    private final SchedulerKind kind;
    private final Site site;
    private final long createdMillis = System.currentTimeMillis();
    private final EngineKind requestedEngine;
    private final int sample;
    private final List<WorkerProbe> workers = new CopyOnWriteArrayList<>();

    private volatile Settings settings;
    private volatile @Nullable String engineReason;
    private volatile @Nullable String name;
    private volatile @Nullable WeakReference<SchedulerGauge> gauge;
    private volatile @Nullable State ending;

    SchedulerProbe(SchedulerRegistry registry, long id, SchedulerKind kind, Site site, Settings settings) {
        this.registry = registry;
        this.id = id;
        this.kind = kind;
        this.site = site;
        this.settings = settings;
        this.requestedEngine = settings.engine();
        this.sample = settings.sample();
    }

    /** Makes the scheduler known, once it is set up. */
    public void open(SchedulerGauge source) {
        gauge = new WeakReference<>(source);
        registry.opened(this);
    }

    /** Notes that the scheduler runs with other settings than it was asked to, and why. */
    public void fallBack(Settings inEffect, String reason) {
        settings = inEffect;
        if (inEffect.engine() != requestedEngine) {
            engineReason = reason;
            if (gauge != null) {
                registry.describe(this);
            }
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
        boolean recorded = sink.isOn() && keeps(timerId);
        // A periodic task may be all that a later recording sees, so its site is taken even now.
        if (recorded || periodNanos != 0) {
            TaskName task = TaskNames.of(work);
            registry.noteSite(task);
            if (recorded) {
                sink.added(this, timerId, task, Math.max(0, delayNanos), periodNanos);
            }
        }
    }

    /** Whether {@link EventSink#cancelled} should hear of this timer. */
    public boolean records(long timerId) {
        return EventSinks.current().isOn() && keeps(timerId);
    }

    /** Whether a timer is in the sample. Ids are mixed first, so that no regular pattern of them is favoured. */
    boolean keeps(long timerId) {
        if (sample == 1) {
            return true;
        }
        long mixed = timerId * 0x9E3779B97F4A7C15L + id * 0xD1B54A32D192ED03L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return ((mixed >>> 32) * sample) >>> 32 == 0;
    }

    void failed(Failure failure) {
        countFailure();
        registry.failed(failure);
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
        return settings;
    }

    public EngineKind requestedEngine() {
        return requestedEngine;
    }

    public @Nullable String engineReason() {
        return engineReason;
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

    /** The threads that are running its tasks or waiting for one. */
    public List<WorkerProbe> workers() {
        return workers;
    }
}
