package dev.tickswap.analyzer.metrics;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.EventFeed;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.live.LiveStatistics;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.function.Consumer;

/** Serves the metrics of one JVM at a time from this process. The JVM itself opens no port. */
public final class MetricsServer implements AutoCloseable {
    /** The JDK's server would otherwise let a client that stalls keep a thread for ever. */
    private static final String EXCHANGE_LIMIT_SECONDS = "10";

    private final String host;
    private final HTTPServer server;
    private volatile MetricsCollector collector = new MetricsCollector();

    public MetricsServer(InetSocketAddress address) {
        System.setProperty("sun.net.httpserver.maxReqTime", EXCHANGE_LIMIT_SECONDS);
        System.setProperty("sun.net.httpserver.maxRspTime", EXCHANGE_LIMIT_SECONDS);
        host = address.getHostString().contains(":") ? "[" + address.getHostString() + "]" : address.getHostString();
        PrometheusRegistry registry = new PrometheusRegistry();
        registry.register((MultiCollector) () -> collector.collect());
        try {
            server = HTTPServer.builder()
                    .inetAddress(address.getAddress())
                    .port(address.getPort())
                    .registry(registry)
                    .buildAndStart();
        } catch (IOException e) {
            throw new UnusableInputException(
                    "cannot listen on " + host + ":" + address.getPort() + ": " + e.getMessage(), e);
        }
    }

    public String url() {
        return "http://" + host + ":" + server.getPort() + "/metrics";
    }

    /** Serves this JVM's metrics, and returns when it exits. {@code notices} gets sentences about it. */
    public void serve(TargetJvm jvm, Consumer<String> notices) throws IOException, InterruptedException {
        new EventFeed(jvm, LiveStatistics.EVENTS, notices).follow(collector::read, atMost -> {
            Thread.sleep(atMost.toMillis());
            return true;
        });
    }

    /**
     * Takes the last JVM's metrics away, and returns whether there were any. The next JVM starts from zero with all the
     * labels free, which Prometheus takes for a restart.
     */
    public boolean withdraw() {
        boolean hadEvents = collector.hasEvents();
        collector = new MetricsCollector();
        return hadEvents;
    }

    @Override
    public void close() {
        server.close();
    }
}
