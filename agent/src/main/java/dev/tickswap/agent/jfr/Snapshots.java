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
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The periodic events. JFR calls for them with its own lock held, so nothing here takes a queue's. */
final class Snapshots {

    /** Under {@code sample=auto}. A set of statistics takes about 200 bytes. */
    private static final int STATS_PER_SECOND = 100;

    private static final int FEWEST_STATS = 10;

    private record Due(SchedulerProbe probe, double urgency) {}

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
        round(false);
    }

    /** JFR calls for this before {@link #eachChunk}, at a chunk's start alone. */
    void chunkStarts() {
        for (SchedulerProbe probe : registry.live()) {
            probe.statsMark().forget();
        }
        sink.write(new Event.ChunkStart(Event.UNTIMED, registry.live().size()));
    }

    /** With many schedulers, the idle ones are left out, and those under the budget take turns unless {@code whole}. */
    private void writeDueStats(Collection<SchedulerProbe> schedulers, boolean whole) {
        long room = Math.max(
                FEWEST_STATS, Math.round(STATS_PER_SECOND * registry.budgets().share()));
        boolean few = schedulers.size() <= room;
        List<Due> waiting = new ArrayList<>();
        for (SchedulerProbe probe : schedulers) {
            double urgency = probe.statsMark().urgency(probe);
            if (few || (urgency > 0 && (whole || !probe.sampling().isOnTightBudget()))) {
                writeStats(probe);
                probe.statsMark().written();
            } else if (urgency > 0) {
                waiting.add(new Due(probe, urgency));
            }
        }
        if (!waiting.isEmpty()) {
            waiting.sort(Comparator.comparingDouble(due -> -due.urgency));
            for (Due due : waiting.subList(0, (int) Math.min(room, waiting.size()))) {
                writeStats(due.probe);
                due.probe.statsMark().written();
            }
        }
    }

    private void round(boolean whole) {
        Sampler.ensureRunning(registry, evidence);
        Collection<SchedulerProbe> schedulers = registry.sweep();
        long nowNanos = System.nanoTime();
        registry.rebalance();
        writeDueStats(schedulers, whole);
        for (SchedulerProbe probe : schedulers) {
            probe.calls().relax(nowNanos);
        }
        Optional<Duration> used = ProcessHandle.current().info().totalCpuDuration();
        if (used.isPresent()) {
            sink.write(new Event.ProcessCpu(Event.UNTIMED, used.get().toNanos()));
        }
    }

    /** Repeats all that a reader needs, so that any chunk can be the first or the last that it has. */
    void eachChunk() {
        if (!Audience.isListening()) {
            return;
        }
        round(true);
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
                LostReports.total(),
                probe.sampling().takePeakWeight(),
                probe.sampling().takePeakRunWeight());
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
                Math.max(1, settings.sample()),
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
