package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.net.httpserver.HttpServer;
import java.lang.instrument.ClassFileTransformer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.security.ProtectionDomain;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import net.bytebuddy.agent.ByteBuddyAgent;

/** Calls a server of its own, on loopback. One path answers at once, and the other never does. */
public final class HttpCalls {
    public static final int ANSWERED = 20;
    public static final int TIMED_OUT = 3;
    public static final int LEFT_WAITING = 4;
    public static final Duration LATE_BY = Duration.ofMillis(200);
    public static final Duration TIMEOUT = Duration.ofMillis(50);

    private static final Duration LONG = Duration.ofHours(1);

    private HttpCalls() {}

    public static void main(String[] arguments) throws Exception {
        Checks.failFast();
        var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/quick", exchange -> {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.createContext("/silent", exchange -> {});
        server.start();
        URI base = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .executor(Runnable::run)
                .build();
        Attaching.ifAsked(arguments);

        for (int call = 0; call < TIMED_OUT - 1; call++) {
            Object outcome = call(client, base.resolve("/silent"), TIMEOUT)
                    .handle((response, thrown) -> thrown.getCause())
                    .get();
            check(outcome instanceof HttpTimeoutException, "the call times out");
        }
        for (int call = 0; call < ANSWERED - 1; call++) {
            expect(call(client, base.resolve("/quick"), LONG).get().statusCode(), 204, "the status");
        }
        holdUpTheSelector(server, client, base);
        var arrived = new CountDownLatch(LEFT_WAITING);
        server.createContext("/held", exchange -> arrived.countDown());
        for (int call = 0; call < LEFT_WAITING; call++) {
            call(client, base.resolve("/held"), LONG);
        }
        Checks.await(arrived, "the last calls reach the server");
        // The server is left up, so that their timeouts are still pending when the recording ends.
        System.exit(0);
    }

    /** The same, on a client whose private method has another name, as it might in a later JDK. */
    public static final class OnAChangedClient {
        private OnAChangedClient() {}

        public static void main(String[] arguments) throws Exception {
            ByteBuddyAgent.getInstrumentation().addTransformer(new ClassFileTransformer() {
                @Override
                public byte[] transform(
                        ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
                    return name != null && name.startsWith("jdk/internal/net/http/HttpClientImpl")
                            ? new String(bytes, ISO_8859_1)
                                    .replace("purgeTimeouts", "sweepTimeouts")
                                    .getBytes(ISO_8859_1)
                            : null;
                }
            });
            Basics.main(arguments);
            HttpCalls.main(arguments);
        }
    }

    /** One answered call's handler runs on the client's selector thread, and makes the last timeout late. */
    private static void holdUpTheSelector(HttpServer server, HttpClient client, URI base) throws Exception {
        var sent = new CompletableFuture<Void>();
        server.createContext("/when-sent", exchange -> {
            sent.join();
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        var late = new CompletableFuture<Throwable>();
        var answer = client.sendAsync(request(base.resolve("/when-sent"), LONG), headers -> {
            call(client, base.resolve("/silent"), TIMEOUT).whenComplete((response, thrown) -> late.complete(thrown));
            long until = System.nanoTime() + TIMEOUT.plus(LATE_BY).toNanos();
            Checks.await(() -> System.nanoTime() - until > 0, "time passes");
            return HttpResponse.BodySubscribers.discarding();
        });
        sent.complete(null);
        expect(answer.get().statusCode(), 204, "the status");
        check(late.get().getCause() instanceof HttpTimeoutException, "the late call times out");
    }

    private static HttpRequest request(URI uri, Duration timeout) {
        return HttpRequest.newBuilder(uri).timeout(timeout).build();
    }

    private static CompletableFuture<HttpResponse<Void>> call(HttpClient client, URI uri, Duration timeout) {
        return client.sendAsync(request(uri, timeout), HttpResponse.BodyHandlers.discarding());
    }
}
