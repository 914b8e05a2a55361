package dev.tickswap.core.config;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The JDK's own events that a report needs. The agent's recordings and the commands' get the same. */
public final class JdkEvents {
    private JdkEvents() {}

    /** JFR's settings, as {@code jdk.CPULoad#period} to {@code 1s}. */
    public static Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String event : List.of(
                "jdk.GCPhasePause",
                "jdk.GarbageCollection",
                "jdk.SafepointBegin",
                "jdk.SafepointEnd",
                "jdk.ExecuteVMOperation",
                "jdk.RetransformClasses",
                "jdk.ZAllocationStall",
                "jdk.DataLoss",
                "jdk.ActiveRecording",
                "jdk.GCConfiguration",
                "jdk.CPULoad")) {
            settings.put(event + "#enabled", "true");
        }
        settings.put("jdk.GCConfiguration#period", "beginChunk");
        settings.put("jdk.RetransformClasses#stackTrace", "true");
        settings.put("jdk.CPULoad#period", "1s");
        return settings;
    }
}
