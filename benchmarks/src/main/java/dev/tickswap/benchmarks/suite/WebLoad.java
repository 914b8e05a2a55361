package dev.tickswap.benchmarks.suite;

import static dev.tickswap.benchmarks.suite.Markdown.times;
import static dev.tickswap.benchmarks.suite.Markdown.whole;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickswap.benchmarks.probe.WebServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * Sends requests to a {@link WebServer} for each contender. As in {@link Turns}, the servers are all up at once and take
 * short turns. Each connection sends its next request when it has the last one's answer.
 */
final class WebLoad {
    private static final int CONNECTIONS = 16;
    private static final long WARM_UP_MILLIS = 8_000;
    private static final long TURN_MILLIS = 100;
    private static final int TURNS = 50;
    private static final byte[] REQUEST = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8);
    private static final List<Contender> CONTENDERS =
            List.of(Contender.STOCK, Contender.JDK, Contender.recorded("jdk,sample=auto"), Contender.WHEEL);

    private final Process server;
    private final ExecutorService clients;
    private final List<Socket> sockets = new ArrayList<>();
    private final Histogram latencies = new ConcurrentHistogram(TimeUnit.MINUTES.toNanos(1), 3);
    private long wallNanos;

    private WebLoad(Process server, ExecutorService clients) {
        this.server = server;
        this.clients = clients;
    }

    static void run() throws IOException {
        Contender.RECORDING.toFile().delete();
        ExecutorService clients = Executors.newFixedThreadPool(CONNECTIONS);
        List<WebLoad> loads = new ArrayList<>();
        try {
            for (Contender contender : CONTENDERS) {
                WebLoad load = new WebLoad(Lab.start(contender, WebServer.class, Turns.HEAP), clients);
                loads.add(load);
                load.warmUp();
            }
            List<Duration> cpuBefore = loads.stream().map(WebLoad::cpu).toList();
            for (int turn = 0; turn < TURNS; turn++) {
                loads.forEach(load -> load.turn(TURN_MILLIS));
            }
            Markdown.table(
                    "Jetty, with a timeout for each request",
                    "Server",
                    "Requests a second",
                    "Speed",
                    "p99, µs",
                    "Server's CPU per request, ns");
            for (int index = 0; index < loads.size(); index++) {
                WebLoad load = loads.get(index);
                Markdown.row(
                        CONTENDERS.get(index).label(),
                        whole(load.perSecond()),
                        times(load.perSecond() / loads.get(0).perSecond()),
                        whole(load.latencies.getValueAtPercentile(99) / 1e3),
                        whole((double) load.cpu().minus(cpuBefore.get(index)).toNanos()
                                / load.latencies.getTotalCount()));
            }
        } finally {
            loads.forEach(load -> load.server.destroyForcibly());
            clients.shutdownNow();
        }
    }

    private void warmUp() throws IOException {
        int port = (int) Turns.answer(server)[0];
        for (int index = 0; index < CONNECTIONS; index++) {
            Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
            socket.setTcpNoDelay(true);
            sockets.add(socket);
        }
        turn(WARM_UP_MILLIS);
        latencies.reset();
        wallNanos = 0;
    }

    private void turn(long millis) {
        long start = System.nanoTime();
        long end = start + TimeUnit.MILLISECONDS.toNanos(millis);
        sockets.stream()
                .map(socket -> CompletableFuture.runAsync(() -> request(socket, end), clients))
                .toList()
                .forEach(CompletableFuture::join);
        wallNanos += System.nanoTime() - start;
    }

    private void request(Socket socket, long endNanos) {
        byte[] buffer = new byte[1_024];
        try {
            InputStream answers = socket.getInputStream();
            for (long start = System.nanoTime(); start - endNanos < 0; start = System.nanoTime()) {
                socket.getOutputStream().write(REQUEST);
                int read;
                do {
                    read = answers.read(buffer);
                    if (read < 0) {
                        throw new IOException("a server has closed its connection");
                    }
                } while (buffer[read - 1] != WebServer.END);
                latencies.recordValue(System.nanoTime() - start);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private double perSecond() {
        return latencies.getTotalCount() * 1e9 / wallNanos;
    }

    private Duration cpu() {
        return server.info().totalCpuDuration().orElseThrow();
    }
}
