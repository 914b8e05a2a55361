package dev.tickswap.agent.probe;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whose code a class is, from the least telling in a name to the most. */
public enum CodeOrigin {
    AGENT,
    JDK,
    /** A library that schedules or wraps tasks on the application's behalf. */
    LIBRARY,
    APPLICATION;

    private static final List<String> LIBRARIES = List.of(
            "org.springframework.",
            "com.google.common.",
            "com.zaxxer.hikari.",
            "reactor.",
            "io.reactivex.",
            "io.micrometer.",
            "io.opentelemetry.",
            "io.opentracing.",
            "io.grpc.",
            "org.quartz.",
            "org.apache.kafka.server.util.timer.",
            "kafka.utils.timer.",
            "io.sentry.",
            "brave.",
            "datadog.",
            "co.elastic.apm.",
            "com.newrelic.",
            "kotlin.",
            "kotlinx.",
            "scala.");

    /** Spring's own sample applications. */
    private static final String NO_LIBRARY = "org.springframework.samples.";

    public static CodeOrigin of(Class<?> type) {
        // Not by its loader, which a security manager may refuse to tell.
        Module module = type.getModule();
        return module == CodeOrigin.class.getModule() ? AGENT : of(type.getName(), module.getName());
    }

    public static CodeOrigin of(String name, @Nullable String module) {
        // Netty is often relocated into another library's package.
        if (name.contains("io.netty.") || name.contains(".shaded.netty.")) {
            return LIBRARY;
        }
        for (String prefix : LIBRARIES) {
            if (name.startsWith(prefix) && !name.startsWith(NO_LIBRARY)) {
                return LIBRARY;
            }
        }
        return module != null && (module.startsWith("java.") || module.startsWith("jdk.")) ? JDK : APPLICATION;
    }
}
