package dev.tickswap.agent.probe;

import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.event.Event.Failure;
import dev.tickswap.core.event.Event.Forgotten;
import dev.tickswap.core.event.State;
import dev.tickswap.core.event.Totals;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The JVM's schedulers, and a bounded memory of ends, deaths and call sites for recordings that start later. */
public final class SchedulerRegistry {
    /** How many ends, and how many deaths. */
    public static final int REMEMBERED = 256;
    /** Past this many, the notes on collected schedulers are worth a sweep after each collection. */
    private static final int MANY = 1_024;

    private static final int MAX_SITES = 4_096;

    private static volatile @Nullable SchedulerRegistry current;

    private final PrintStream stderr;
    private final EventBudgets budgets = new EventBudgets(new LongSupplier() {
        // No lambda, whose first use would slow every JVM's start.
        @Override
        public long getAsLong() {
            return System.nanoTime();
        }
    });
    private final AtomicLong lastId = new AtomicLong();
    private final Map<Long, SchedulerProbe> live = new ConcurrentHashMap<>();
    private final Map<String, String> sites = new ConcurrentHashMap<>();
    private final Deque<SchedulerProbe> ended = new ArrayDeque<>();
    private final Deque<Failure> deaths = new ArrayDeque<>();
    private final AfterCollection sweeper = new AfterCollection() {
        @Override
        boolean sweep() {
            return SchedulerRegistry.this.sweep().size() > MANY;
        }
    };
    private Forgotten forgotten = Forgotten.NONE;
    private volatile Options options;
    private volatile long nextSweepId = REMEMBERED;

    /** What is remembered at one moment. */
    public record Memory(List<SchedulerProbe> ended, List<Failure> deaths, Forgotten forgotten) {}

    public SchedulerRegistry(Options options, PrintStream stderr) {
        this.options = options;
        this.stderr = stderr;
    }

    /** Null until the agent has passed its self-test. The application's schedulers are left alone until then. */
    public static @Nullable SchedulerRegistry current() {
        return current;
    }

    public static void use(SchedulerRegistry registry) {
        CallSites.prepare();
        current = registry;
    }

    /** No scheduler is watched from now on that is not watched already. */
    public static void stopUsing() {
        current = null;
    }

    /** What new schedulers get. */
    public Options options() {
        return options;
    }

    public void setOptions(Options options) {
        this.options = options;
    }

    /** A probe for a scheduler that the calling thread is constructing. */
    public SchedulerProbe probeForNew(SchedulerKind kind, Class<?> type) {
        List<StackWalker.StackFrame> frames = CallSites.frames(type, options.hasRules());
        List<String> classNames = new ArrayList<>();
        for (StackWalker.StackFrame frame : frames) {
            classNames.add(frame.getClassName());
        }
        Settings settings = options.settingsFor(kind, classNames);
        return new SchedulerProbe(
                this,
                lastId.incrementAndGet(),
                kind,
                CallSites.creator(frames, type),
                List.copyOf(classNames),
                settings);
    }

    /** A probe for a scheduler that is older than the agent. */
    public SchedulerProbe probeForExisting(SchedulerKind kind) {
        SchedulerProbe probe = probeWithoutSite(kind);
        probe.fallBack(probe.settings().stock(), "it existed before the agent was loaded");
        return probe;
    }

    public SchedulerProbe probeWithoutSite(SchedulerKind kind) {
        return new SchedulerProbe(
                this, lastId.incrementAndGet(), kind, Site.UNKNOWN, List.of(), options.settingsFor(kind, List.of()));
    }

    public EventBudgets budgets() {
        return budgets;
    }

    /** Says how finely the running recordings want timers sampled. */
    public void setDemand(Demand demand) {
        if (budgets.setDemand(demand)) {
            refreshSampling();
        }
    }

    /**
     * Thins the JVM's adds, fires and cancels to at most this many a second, whatever {@code sample} says, and the other
     * frequent events in proportion. With 0 none is written, and {@link EventBudgets#NO_LIMIT} lifts the limit. Totals,
     * deaths and evidence are still written. It is cheap to call often, from any one thread.
     */
    public void limitEvents(long perSecond) {
        if (budgets.setLimit(perSecond)) {
            refreshSampling();
        }
    }

    /** Fits the sampling to the schedulers' rates. Call it about once a second while something records. */
    public void rebalance() {
        List<Sampling> all = new ArrayList<>();
        for (SchedulerProbe probe : live.values()) {
            all.add(probe.sampling());
        }
        budgets.rebalance(all);
    }

    private void refreshSampling() {
        for (SchedulerProbe probe : live.values()) {
            probe.sampling().refresh();
        }
    }

    /** The schedulers that have not been seen to end. */
    public Collection<SchedulerProbe> live() {
        return live.values();
    }

    /** The schedulers that have not ended, after ending those that were collected. */
    public Collection<SchedulerProbe> sweep() {
        for (SchedulerProbe probe : live.values()) {
            if (probe.state() == State.COLLECTED) {
                probe.end(State.COLLECTED);
            }
        }
        return live.values();
    }

    public synchronized Memory memory() {
        return new Memory(List.copyOf(ended), List.copyOf(deaths), forgotten);
    }

    /** Where each task was first scheduled. */
    public Map<String, String> sites() {
        return sites;
    }

    void opened(SchedulerProbe probe) {
        live.put(probe.id(), probe);
        probe.sampling().refresh();
        // Waiting for the count to double keeps the cost constant.
        if (probe.id() >= nextSweepId) {
            nextSweepId = Long.MAX_VALUE;
            nextSweepId = probe.id() + Math.max(REMEMBERED, sweep().size());
        }
        if (live.size() > MANY) {
            sweeper.request();
        }
        describe(probe);
        EventSinks.current().created(probe);
    }

    void describe(SchedulerProbe probe) {
        if (options.verbose()) {
            String reason = probe.engineReason();
            stderr.println("tickswap: " + probe.kind() + " " + probe.id() + " created at " + probe.createdAt()
                    + " uses " + probe.settings().engine()
                    + (reason == null ? "" : ", not " + probe.requestedEngine() + ", because " + reason));
        }
    }

    void ended(SchedulerProbe probe) {
        synchronized (this) {
            ended.add(probe);
            live.remove(probe.id());
            if (ended.size() > REMEMBERED) {
                Totals totals = ended.remove().totals();
                forgotten = new Forgotten(
                        forgotten.schedulers() + 1,
                        forgotten.added() + totals.added(),
                        forgotten.fired() + totals.fired(),
                        forgotten.cancelled() + totals.cancelled());
            }
        }
        EventSinks.current().ended(probe);
    }

    void failed(Failure failure) {
        if (failure.periodic() || failure.timerDied()) {
            synchronized (this) {
                deaths.add(failure);
                if (deaths.size() > REMEMBERED) {
                    deaths.remove();
                }
            }
        }
    }

    /** Takes a stack trace the first time that a task is scheduled. */
    void noteSite(TaskName task) {
        if (task.claimSite() && sites.size() < MAX_SITES) {
            String site = CallSites.caller().text();
            if (sites.putIfAbsent(task.text(), site) == null) {
                EventSinks.current().sited(task.text(), site);
            }
        }
    }
}
