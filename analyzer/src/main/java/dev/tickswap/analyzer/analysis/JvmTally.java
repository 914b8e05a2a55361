package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.recording.Totals;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the events that are about the JVM as a whole. */
final class JvmTally {
    private final Window window;
    private final Map<String, String> taskSites = new HashMap<>();

    /** The earliest. Later ones also count as forgotten the schedulers that were seen to end. */
    private Event.Agent agent = new Event.Agent(
            Long.MAX_VALUE, 0, Event.UNKNOWN, "", false, 0, Event.UNKNOWN, 0, Event.UNKNOWN, 0, Totals.ZERO);

    private String collector = Event.UNKNOWN;
    private Event.@Nullable ProcessCpu lastOfWarmUp;
    private Event.@Nullable ProcessCpu firstMeasured;
    private long lastCpuNanos;

    JvmTally(Window window) {
        this.window = window;
    }

    void record(Event event) {
        if (event instanceof Event.Agent seen && seen.timeNanos() < agent.timeNanos()) {
            agent = seen;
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

    Event.Agent agent() {
        return agent;
    }

    Map<String, String> taskSites() {
        return taskSites;
    }

    Jvm jvm(String source, Pauses pauses, Figures overall) {
        return new Jvm(
                source,
                agent.host(),
                agent.pid(),
                agent.javaVersion(),
                collector,
                agent.agentVersion(),
                agent.options(),
                agent.attached(),
                Instant.ofEpochSecond(0, window.startNanos()),
                window.endNanos() - window.fromNanos(),
                cpuNanos(),
                pauses,
                overall.totals(),
                overall.skew(),
                overall.tail());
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
