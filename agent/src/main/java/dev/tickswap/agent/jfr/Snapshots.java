package dev.tickswap.agent.jfr;

import dev.tickswap.agent.config.Settings;
import dev.tickswap.agent.tracking.Counters;
import dev.tickswap.agent.tracking.Failure;
import dev.tickswap.agent.tracking.Gauge;
import dev.tickswap.agent.tracking.Journal;
import dev.tickswap.agent.tracking.Ledger;
import dev.tickswap.agent.tracking.Registry;
import dev.tickswap.agent.tracking.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The periodic events. JFR calls for them with its own lock held, so nothing here takes a queue's. */
final class Snapshots {
    private static final int FORMAT_VERSION = 1;

    private final Registry registry;
    private final Journal journal;
    private final Identity identity;

    Snapshots(Registry registry, Journal journal, Identity identity) {
        this.registry = registry;
        this.journal = journal;
        this.identity = identity;
    }

    void eachSecond() {
        for (Ledger ledger : registry.sweep()) {
            writeStats(ledger);
        }
        Optional<Duration> used = ProcessHandle.current().info().totalCpuDuration();
        if (used.isPresent()) {
            CpuEvent event = new CpuEvent();
            event.cpuTime = used.get().toNanos();
            JfrJournal.write(event);
        }
    }

    /** Repeats all that a reader needs, so that any chunk can be the first or the last that it has. */
    void eachChunk() {
        eachSecond();
        Registry.Memory memory = registry.memory();
        for (Ledger ledger : memory.ended()) {
            writeStats(ledger);
        }
        for (Failure death : memory.deaths()) {
            journal.failed(death);
        }
        for (Map.Entry<String, String> site : registry.sites().entrySet()) {
            journal.sited(site.getKey(), site.getValue());
        }
        writeAgent(memory.forgotten());
    }

    static void writeStats(Ledger ledger) {
        StatsEvent event = new StatsEvent();
        if (event.isEnabled()) {
            describe(ledger, event);
            addTotals(ledger.totals(), event);
            addQueue(ledger, event);
            addRuns(ledger, event);
            JfrJournal.write(event);
        }
    }

    private static void describe(Ledger ledger, StatsEvent event) {
        Settings settings = ledger.settings();
        event.schedulerId = ledger.id();
        event.name = ledger.name();
        event.kind = ledger.api().toString();
        event.createdAt = ledger.createdAt();
        event.createdTime = ledger.createdMillis();
        event.state = ledger.state().toString();
        event.engine = settings.engine().toString();
        event.requestedEngine = ledger.requestedEngine().toString();
        event.engineReason = ledger.engineReason();
        event.tick = settings.tickNanos();
        event.slots = slashed(settings.slots());
        event.wake = settings.wake().toString();
        event.cancel = settings.cancel().toString();
        event.timerClock = settings.timerClock().toString();
        event.sample = settings.sample();
    }

    private static void addTotals(Counters.Totals totals, StatsEvent event) {
        event.added = totals.added();
        event.fired = totals.fired();
        event.cancelled = totals.cancelled();
        event.failed = totals.failed();
        event.rejected = totals.rejected();
        event.cascades = totals.cascades();
        event.moved = totals.moved();
        event.wakeups = totals.wakeups();
        event.lockWaits = totals.lockWaits();
        event.lockWaitTime = totals.lockWaitNanos();
    }

    private static void addQueue(Ledger ledger, StatsEvent event) {
        Gauge gauge = ledger.gauge();
        if (gauge != null) {
            event.depth = gauge.depth();
            event.cancelledHeld = (int) Math.max(0, Math.min(ledger.held(), event.depth));
            event.removeOnCancel = gauge.removeOnCancel();
            List<Integer> levels = new ArrayList<>();
            for (int timers : gauge.timersPerLevel()) {
                levels.add(timers);
            }
            event.levels = slashed(levels);
        }
        event.peakDepth = ledger.takePeakDepth(event.depth);
        event.maxSkew = ledger.takeMaxSkewNanos();
    }

    private static void addRuns(Ledger ledger, StatsEvent event) {
        for (Worker worker : ledger.workers()) {
            Worker.Sighting run = worker.sighting();
            if (run != null && (event.running++ == 0 || run.runningNanos() > event.runningFor)) {
                event.runningTask = run.task();
                event.runningTimerId = run.timerId();
                event.runningFor = run.runningNanos();
                event.runningThread = run.thread();
            }
        }
    }

    private void writeAgent(Registry.Forgotten forgotten) {
        AgentEvent event = new AgentEvent();
        event.formatVersion = FORMAT_VERSION;
        event.agentVersion = identity.version();
        event.options = identity.options();
        event.attached = identity.attached();
        event.startedAt = identity.startedMillis();
        event.host = Identity.host();
        event.pid = ProcessHandle.current().pid();
        event.javaVersion = System.getProperty("java.version");
        event.forgottenSchedulers = forgotten.schedulers();
        event.forgottenAdded = forgotten.added();
        event.forgottenFired = forgotten.fired();
        event.forgottenCancelled = forgotten.cancelled();
        JfrJournal.write(event);
    }

    private static @Nullable String slashed(List<Integer> numbers) {
        StringJoiner text = new StringJoiner("/");
        for (int number : numbers) {
            text.add(Integer.toString(number));
        }
        return numbers.isEmpty() ? null : text.toString();
    }
}
