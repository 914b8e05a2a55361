package dev.tickswap.agent.jfr;

import dev.tickswap.agent.evidence.EvidenceSink;
import dev.tickswap.agent.evidence.LogWriter;
import dev.tickswap.agent.evidence.Sampler;
import dev.tickswap.agent.probe.EventSink;
import dev.tickswap.agent.probe.Failure;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.probe.SchedulerTotals;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The periodic events. JFR calls for them with its own lock held, so nothing here takes a queue's. */
final class Snapshots {
    private static final int FORMAT_VERSION = 2;

    private final SchedulerRegistry registry;
    private final EventSink sink;
    private final Identity identity;
    private final EvidenceSink evidence = new JfrEvidenceSink();

    Snapshots(SchedulerRegistry registry, EventSink sink, Identity identity) {
        this.registry = registry;
        this.sink = sink;
        this.identity = identity;
    }

    void eachSecond() {
        Sampler.ensureRunning(registry, evidence);
        for (SchedulerProbe probe : registry.sweep()) {
            writeStats(probe);
            probe.calls().relax(System.nanoTime());
        }
        Optional<Duration> used = ProcessHandle.current().info().totalCpuDuration();
        if (used.isPresent()) {
            CpuEvent event = new CpuEvent();
            event.cpuTime = used.get().toNanos();
            JfrEventSink.write(event);
        }
    }

    /** Repeats all that a reader needs, so that any chunk can be the first or the last that it has. */
    void eachChunk() {
        eachSecond();
        SchedulerRegistry.Memory memory = registry.memory();
        for (SchedulerProbe probe : memory.ended()) {
            writeStats(probe);
        }
        for (Failure death : memory.deaths()) {
            sink.failed(death);
        }
        for (Map.Entry<String, String> site : registry.sites().entrySet()) {
            sink.sited(site.getKey(), site.getValue());
        }
        new LogWriter(evidence).writeChanged();
        writeAgent(memory.forgotten());
    }

    static void writeStats(SchedulerProbe probe) {
        StatsEvent event = new StatsEvent();
        if (event.isEnabled()) {
            describe(probe, event);
            addTotals(probe.totals(), event);
            addQueue(probe, event);
            addRuns(probe, event);
            JfrEventSink.write(event);
        }
    }

    /** A facility that is only recorded runs on a structure of its own. */
    static String engineName(SchedulerProbe probe, Settings settings) {
        return probe.kind().isSwappable() ? settings.engine().toString() : "own";
    }

    private static void describe(SchedulerProbe probe, StatsEvent event) {
        SchedulerProbe.Generation generation = probe.generation();
        Settings settings = generation.inEffect();
        event.schedulerId = probe.id();
        event.name = probe.name();
        event.kind = probe.kind().toString();
        event.createdAt = probe.createdAt();
        event.createdTime = probe.createdMillis();
        event.state = probe.state().toString();
        event.engine = engineName(probe, settings);
        event.requestedEngine = engineName(probe, generation.requested());
        event.engineReason = generation.reason();
        event.generation = generation.number();
        event.generationStart = generation.startMillis();
        event.autoTick = settings.autoTick();
        event.lostReports = LostReports.total();
        event.tick = settings.tickNanos();
        event.slots = slashed(settings.slots());
        event.wake = settings.wake().toString();
        event.cancel = settings.cancel().toString();
        event.timerClock = settings.timerClock().toString();
        event.sample = settings.sample();
    }

    private static void addTotals(SchedulerTotals.Totals totals, StatsEvent event) {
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

    private static void addQueue(SchedulerProbe probe, StatsEvent event) {
        SchedulerGauge gauge = probe.gauge();
        if (gauge != null) {
            event.depth = gauge.depth();
            event.cancelledHeld = (int) Math.max(0, Math.min(probe.held(), event.depth));
            event.removeOnCancel = gauge.removeOnCancel();
            List<Integer> levels = new ArrayList<>();
            for (int timers : gauge.timersPerLevel()) {
                levels.add(timers);
            }
            event.levels = slashed(levels);
        }
        event.peakDepth = probe.takePeakDepth(event.depth);
        event.maxSkew = probe.takeMaxSkewNanos();
    }

    private static void addRuns(SchedulerProbe probe, StatsEvent event) {
        for (WorkerProbe worker : probe.workers()) {
            WorkerProbe.Sighting run = worker.sighting();
            if (run != null && (event.running++ == 0 || run.runningNanos() > event.runningFor)) {
                event.runningTask = run.task();
                event.runningTimerId = run.timerId();
                event.runningFor = run.runningNanos();
                event.runningThread = run.thread();
            }
        }
    }

    private void writeAgent(SchedulerRegistry.Forgotten forgotten) {
        AgentEvent event = new AgentEvent();
        event.formatVersion = FORMAT_VERSION;
        event.agentVersion = identity.version();
        Options options = registry.options();
        List<String> noEffect = options.withoutEffect();
        noEffect.addAll(options.unmatchedRules());
        event.options = options.withoutPaths();
        event.noEffect = noEffect.isEmpty() ? null : String.join("\n", noEffect);
        event.attached = identity.attached();
        event.startedAt = identity.startedMillis();
        event.host = Identity.host();
        event.pid = ProcessHandle.current().pid();
        event.javaVersion = System.getProperty("java.version");
        event.lostReports = LostReports.total();
        event.forgottenSchedulers = forgotten.schedulers();
        event.forgottenAdded = forgotten.added();
        event.forgottenFired = forgotten.fired();
        event.forgottenCancelled = forgotten.cancelled();
        JfrEventSink.write(event);
    }

    private static @Nullable String slashed(List<Integer> numbers) {
        StringJoiner text = new StringJoiner("/");
        for (int number : numbers) {
            text.add(Integer.toString(number));
        }
        return numbers.isEmpty() ? null : text.toString();
    }
}
