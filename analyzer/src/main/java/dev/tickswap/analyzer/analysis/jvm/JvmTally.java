package dev.tickswap.analyzer.analysis.jvm;

import dev.tickswap.analyzer.analysis.measure.Window;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.Labels;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Totals;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects the events that are about the JVM as a whole. */
public final class JvmTally {
    private final Window window;
    private final Map<String, String> taskSites = new HashMap<>();

    /** The earliest. Later ones also count as forgotten the schedulers that were seen to end. */
    private Event.Agent agent = new Event.Agent(
            Long.MAX_VALUE,
            0,
            Event.UNKNOWN,
            "",
            false,
            0,
            Event.UNKNOWN,
            0,
            Event.UNKNOWN,
            Event.Forgotten.NONE,
            0,
            List.of());

    /** A rule that has matched nothing yet may still match later, so only the latest word on options counts. */
    private Event.@Nullable Agent latestAgent;

    private final UnseenTally unseen = new UnseenTally();
    private long lostReports;
    private String collector = Event.UNKNOWN;
    private Event.@Nullable ProcessCpu lastOfWarmUp;
    private Event.@Nullable ProcessCpu firstMeasured;
    private long lastCpuNanos;

    public JvmTally(Window window) {
        this.window = window;
    }

    public void record(Event event) {
        if (event instanceof Event.Agent seen) {
            agent = seen.timeNanos() < agent.timeNanos() ? seen : agent;
            latestAgent = latestAgent == null || seen.timeNanos() >= latestAgent.timeNanos() ? seen : latestAgent;
            lostReports = Math.max(lostReports, seen.lostReports());
        } else if (event instanceof Event.Stats stats) {
            lostReports = Math.max(lostReports, stats.lostReports());
        } else if (event instanceof Event.Unseen seen) {
            unseen.record(seen);
        } else if (event instanceof Event.Collector seen) {
            collector = seen.name();
        } else if (event instanceof Event.TaskSite seen && !seen.site().equals(Event.UNKNOWN)) {
            taskSites.putIfAbsent(seen.task(), seen.site());
        } else if (event instanceof Event.ProcessCpu cpu) {
            record(cpu);
        }
    }

    private void record(Event.ProcessCpu cpu) {
        lastCpuNanos = Math.max(lastCpuNanos, cpu.cpuNanos());
        if (!window.measures(cpu.timeNanos())) {
            lastOfWarmUp = lastOfWarmUp == null || cpu.timeNanos() > lastOfWarmUp.timeNanos() ? cpu : lastOfWarmUp;
        } else if (firstMeasured == null || cpu.timeNanos() < firstMeasured.timeNanos()) {
            firstMeasured = cpu;
        }
    }

    /** The totals of the schedulers that had ended, and been forgotten, before the recording. */
    public Totals forgotten() {
        return agent.forgotten().totals();
    }

    public Labels labels(String source) {
        return new Labels(window, source, agent.host(), Jvm.label(agent.host(), agent.pid()), taskSites);
    }

    public List<Unseen> unseen(List<SchedulerSummary> schedulers) {
        if (agent.formatVersion() == 1) {
            schedulers.forEach(scheduler -> unseen.inferFrom(scheduler.createdAt()));
            new TreeMap<>(taskSites).forEach((task, site) -> {
                unseen.inferFrom(task);
                unseen.inferFrom(site);
            });
        }
        return unseen.unseen();
    }

    public Jvm jvm(String source, PauseTally pauses, Figures overall, Figures allKinds) {
        return new Jvm(
                source,
                agent.host(),
                agent.pid(),
                agent.javaVersion(),
                collector,
                agent.agentVersion(),
                agent.formatVersion(),
                agent.options(),
                latestAgent == null ? List.of() : latestAgent.noEffect(),
                agent.attached(),
                Instant.ofEpochSecond(0, window.startNanos()),
                window.endNanos() - window.fromNanos(),
                cpuNanos(),
                pauses.pauses(),
                pauses.stalls(),
                lostReports,
                allKinds.totals(),
                allKinds.skew(),
                allKinds.tail(),
                overall.totals(),
                overall.skew());
    }

    private long cpuNanos() {
        if (firstMeasured == null) {
            return 0;
        }
        return lastCpuNanos
                - (lastOfWarmUp == null
                        ? firstMeasured.cpuNanos()
                        : window.interpolate(
                                lastOfWarmUp.timeNanos(),
                                lastOfWarmUp.cpuNanos(),
                                firstMeasured.timeNanos(),
                                firstMeasured.cpuNanos()));
    }
}
