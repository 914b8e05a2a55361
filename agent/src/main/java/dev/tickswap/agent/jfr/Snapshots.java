package dev.tickswap.agent.jfr;

import dev.tickswap.agent.evidence.EvidenceSink;
import dev.tickswap.agent.evidence.LogWriter;
import dev.tickswap.agent.evidence.Sampler;
import dev.tickswap.agent.probe.EventSink;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Event.Failure;
import dev.tickswap.core.event.Schema;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.State;
import dev.tickswap.core.event.Totals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The periodic events. JFR calls for them with its own lock held, so nothing here takes a queue's. */
final class Snapshots {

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
            sink.write(new Event.ProcessCpu(Event.UNTIMED, used.get().toNanos()));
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
            sink.write(death);
        }
        for (Map.Entry<String, String> site : registry.sites().entrySet()) {
            sink.sited(site.getKey(), site.getValue());
        }
        new LogWriter(evidence).writeChanged();
        writeAgent(memory.forgotten());
    }

    static void writeStats(SchedulerProbe probe) {
        if (EventWriter.of(Event.Stats.class).isEnabled()) {
            EventWriter.write(stats(probe));
        }
    }

    /** A facility that is only recorded runs on a structure of its own. */
    static String engineName(SchedulerProbe probe, Settings settings) {
        return probe.kind().isSwappable() ? settings.engine().toString() : "own";
    }

    private static Event.Stats stats(SchedulerProbe probe) {
        SchedulerProbe.Generation generation = probe.generation();
        State state = probe.state();
        Totals totals = probe.totals();
        SchedulerGauge gauge = probe.gauge();
        int depth = gauge == null ? 0 : gauge.depth();
        List<Long> levels = new ArrayList<>();
        for (int timers : gauge == null ? new int[0] : gauge.timersPerLevel()) {
            levels.add((long) timers);
        }
        int running = 0;
        Event.Stats.Run longest = null;
        for (WorkerProbe worker : probe.workers()) {
            WorkerProbe.Sighting run = worker.sighting();
            if (run != null) {
                running++;
                if (longest == null || run.runningNanos() > longest.forNanos()) {
                    longest = new Event.Stats.Run(run.task(), run.timerId(), run.runningNanos(), run.thread());
                }
            }
        }
        return new Event.Stats(
                Event.UNTIMED,
                probe.id(),
                probe.name(),
                probe.kind(),
                probe.createdAt(),
                probe.createdMillis(),
                state,
                setup(probe, generation, gauge != null && gauge.removeOnCancel()),
                totals,
                depth,
                (int) Math.max(0, Math.min(probe.held(), depth)),
                probe.takePeakDepth(depth),
                probe.takeMaxSkewNanos(),
                levels,
                running,
                longest,
                generation.number(),
                generation.startMillis(),
                LostReports.total());
    }

    private static Setup setup(SchedulerProbe probe, SchedulerProbe.Generation generation, boolean removeOnCancel) {
        Settings settings = generation.inEffect();
        return new Setup(
                engineName(probe, settings),
                engineName(probe, generation.requested()),
                generation.reason(),
                settings.tickNanos(),
                slashed(settings.slots()),
                settings.wake().toString(),
                settings.cancel().toString(),
                settings.timerClock().toString(),
                settings.sample(),
                removeOnCancel,
                settings.autoTick());
    }

    private void writeAgent(Event.Forgotten forgotten) {
        Options options = registry.options();
        List<String> noEffect = options.withoutEffect();
        noEffect.addAll(options.unmatchedRules());
        sink.write(new Event.Agent(
                Event.UNTIMED,
                Schema.FORMAT_VERSION,
                identity.version(),
                options.withoutPaths(),
                identity.attached(),
                identity.startedMillis(),
                Identity.host(),
                ProcessHandle.current().pid(),
                System.getProperty("java.version"),
                forgotten,
                LostReports.total(),
                noEffect));
    }

    private static @Nullable String slashed(List<Integer> numbers) {
        StringJoiner text = new StringJoiner("/");
        for (int number : numbers) {
            text.add(Integer.toString(number));
        }
        return numbers.isEmpty() ? null : text.toString();
    }
}
