package dev.tickswap.analyzer.metrics;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.EventFeed;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.live.LiveStatistics;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.function.Consumer;

/** Serves one JVM's metrics from this process. The JVM itself opens no port. */
public final class MetricsServer {
    /** The JDK's server would otherwise let a client that stalls keep a thread for ever. */
    private static final String EXCHANGE_LIMIT_SECONDS = "10";

    private MetricsServer() {}

    /** Returns when the JVM exits. {@code notices} gets the address, once it is served, and sentences about the JVM. */
    public static void run(TargetJvm jvm, InetSocketAddress address, Consumer<String> notices)
            throws IOException, InterruptedException {
        EventFeed feed = new EventFeed(jvm, LiveStatistics.EVENTS, notices);
        MetricsCollector collector = new MetricsCollector();
        try (HTTPServer server = listen(address, collector)) {
            notices.accept("the metrics of process " + jvm.pid() + " are at http://" + host(address) + ":"
                    + server.getPort() + "/metrics");
            feed.follow(collector::read, atMost -> {
                Thread.sleep(atMost.toMillis());
                return true;
            });
        }
    }

    static HTTPServer listen(InetSocketAddress address, MetricsCollector collector) {
        System.setProperty("sun.net.httpserver.maxReqTime", EXCHANGE_LIMIT_SECONDS);
        System.setProperty("sun.net.httpserver.maxRspTime", EXCHANGE_LIMIT_SECONDS);
        PrometheusRegistry registry = new PrometheusRegistry();
        registry.register(collector);
        try {
            return HTTPServer.builder()
                    .inetAddress(address.getAddress())
                    .port(address.getPort())
                    .registry(registry)
                    .buildAndStart();
        } catch (IOException e) {
            throw new UnusableInputException(
                    "cannot listen on " + host(address) + ":" + address.getPort() + ": " + e.getMessage(), e);
        }
    }

    private static String host(InetSocketAddress address) {
        String host = address.getHostString();
        return host.contains(":") ? "[" + host + "]" : host;
    }
}
