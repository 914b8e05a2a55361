package dev.tickswap.analyzer.agentless;

import dev.tickswap.analyzer.text.Units;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The JFR settings that decide what a recording shows. Those that it does not state are taken to be the defaults. */
final class Settings {
    static final String PARKS = "jdk.ThreadPark";
    static final String MONITOR_WAITS = "jdk.JavaMonitorWait";
    static final List<String> NEEDED = List.of(
            PARKS, MONITOR_WAITS, "jdk.ThreadSleep", "jdk.JavaMonitorEnter", "jdk.ExecutionSample", "jdk.ThreadStart");

    private static final long DEFAULT_NANOS = 20_000_000;

    private final Map<String, String> values = new HashMap<>();

    void put(ThreadDecoder.Setting setting) {
        values.put(setting.name(), setting.value());
    }

    /** Whether the recording has events of this type, with their stacks. */
    boolean records(String type) {
        return !"false".equals(values.get(type + "#enabled")) && !"false".equals(values.get(type + "#stackTrace"));
    }

    boolean recordsWaits(String kind) {
        return records(kind.equals(Stack.TIMER) ? MONITOR_WAITS : PARKS);
    }

    /** A shorter wait leaves no event. */
    long thresholdNanos() {
        return duration(PARKS + "#threshold");
    }

    long samplePeriodNanos(boolean inNative) {
        return duration(inNative ? "jdk.NativeMethodSample#period" : "jdk.ExecutionSample#period");
    }

    /** How often the JDK lists the threads that used CPU; 0 if it is not known to. */
    long cpuPeriodNanos() {
        return records("jdk.ThreadCPULoad")
                ? Units.parseDuration(values.getOrDefault("jdk.ThreadCPULoad#period", ""))
                        .orElse(0)
                : 0;
    }

    private long duration(String name) {
        return Units.parseDuration(values.getOrDefault(name, "")).orElse(DEFAULT_NANOS);
    }
}
