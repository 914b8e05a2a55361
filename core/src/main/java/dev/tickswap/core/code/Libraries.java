package dev.tickswap.core.code;

import java.util.List;

/** The libraries that schedule or wrap tasks on the application's behalf. */
public final class Libraries {
    private static final List<String> LIBRARIES = List.of(
            "org.springframework.",
            "com.google.common.",
            "com.zaxxer.hikari.",
            "reactor.",
            "io.reactivex.",
            "io.vertx.",
            "io.smallrye.mutiny.",
            "com.hazelcast.",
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

    private Libraries() {}

    /** Takes the name of a class, or of one of its methods. */
    public static boolean contains(String name) {
        // Netty is often relocated into another library's package.
        if (name.contains("io.netty.") || name.contains(".shaded.netty.")) {
            return true;
        }
        for (String prefix : LIBRARIES) {
            if (name.startsWith(prefix) && !name.startsWith(NO_LIBRARY)) {
                return true;
            }
        }
        return false;
    }
}
