package dev.tickswap.agent.tracking;

import dev.tickswap.agent.config.Api;
import dev.tickswap.agent.config.Options;
import dev.tickswap.agent.config.Settings;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The JVM's schedulers, and a bounded memory of ends, deaths and call sites for recordings that start later. */
public final class Registry {
    private static final int REMEMBERED = 256;
    private static final int MAX_SITES = 4_096;

    private static volatile @Nullable Registry current;

    private final Options options;
    private final PrintStream stderr;
    private final AtomicLong lastId = new AtomicLong();
    private final Map<Long, Ledger> live = new ConcurrentHashMap<>();
    private final Map<String, String> sites = new ConcurrentHashMap<>();
    private final Deque<Ledger> ended = new ArrayDeque<>();
    private final Deque<Failure> deaths = new ArrayDeque<>();
    private Forgotten forgotten = new Forgotten(0, 0, 0, 0);
    private volatile long nextSweepId = REMEMBERED;

    /** The sums of the ended schedulers that are no longer remembered. */
    public record Forgotten(long schedulers, long added, long fired, long cancelled) {}

    /** What is remembered at one moment. */
    public record Memory(List<Ledger> ended, List<Failure> deaths, Forgotten forgotten) {}

    public Registry(Options options, PrintStream stderr) {
        this.options = options;
        this.stderr = stderr;
    }

    /** Null until the agent has passed its self-test. The application's schedulers are left alone until then. */
    public static @Nullable Registry current() {
        return current;
    }

    public static void use(Registry registry) {
        CallSites.prepare();
        current = registry;
    }

    /** A ledger for a scheduler that the calling thread is constructing. */
    public Ledger ledgerForNew(Api api, Class<?> type) {
        List<StackWalker.StackFrame> frames = CallSites.frames(type, options.hasRules());
        List<String> classNames = new ArrayList<>();
        for (StackWalker.StackFrame frame : frames) {
            classNames.add(frame.getClassName());
        }
        Settings settings = options.settingsFor(api, classNames);
        return new Ledger(this, lastId.incrementAndGet(), api, CallSites.creator(frames, type), settings);
    }

    /** A ledger for a scheduler that is older than the agent. */
    public Ledger ledgerForExisting(Api api) {
        Ledger ledger = ledgerWithoutSite(api);
        ledger.fallBack(ledger.settings().stock(), "it existed before the agent was loaded");
        return ledger;
    }

    public Ledger ledgerWithoutSite(Api api) {
        return new Ledger(this, lastId.incrementAndGet(), api, Site.UNKNOWN, options.settingsFor(api, List.of()));
    }

    /** The schedulers that have not ended, after ending those that were collected. */
    public Collection<Ledger> sweep() {
        for (Ledger ledger : live.values()) {
            if (ledger.state() == State.COLLECTED) {
                ledger.end(State.COLLECTED);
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

    void opened(Ledger ledger) {
        live.put(ledger.id(), ledger);
        // Nothing else sweeps while no recording runs. Waiting for the count to double keeps the cost constant.
        if (ledger.id() >= nextSweepId) {
            nextSweepId = Long.MAX_VALUE;
            nextSweepId = ledger.id() + Math.max(REMEMBERED, sweep().size());
        }
        describe(ledger);
        Journals.current().created(ledger);
    }

    void describe(Ledger ledger) {
        if (options.verbose()) {
            String reason = ledger.engineReason();
            stderr.println("tickswap: " + ledger.api() + " " + ledger.id() + " created at " + ledger.createdAt()
                    + " uses " + ledger.settings().engine()
                    + (reason == null ? "" : ", not " + ledger.requestedEngine() + ", because " + reason));
        }
    }

    void ended(Ledger ledger) {
        synchronized (this) {
            ended.add(ledger);
            live.remove(ledger.id());
            if (ended.size() > REMEMBERED) {
                Counters.Totals totals = ended.remove().totals();
                forgotten = new Forgotten(
                        forgotten.schedulers() + 1,
                        forgotten.added() + totals.added(),
                        forgotten.fired() + totals.fired(),
                        forgotten.cancelled() + totals.cancelled());
            }
        }
        Journals.current().ended(ledger);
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
        Journals.current().failed(failure);
    }

    /** Takes a stack trace the first time that a task is scheduled. */
    void noteSite(TaskName task) {
        if (task.claimSite() && sites.size() < MAX_SITES) {
            String site = CallSites.caller().text();
            if (sites.putIfAbsent(task.text(), site) == null) {
                Journals.current().sited(task.text(), site);
            }
        }
    }
}
