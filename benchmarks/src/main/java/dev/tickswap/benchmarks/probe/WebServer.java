package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.ExecutorTimers;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Scheduler;

/**
 * Jetty on the loopback address, with a timeout on its own scheduler for each request. It does nothing else, so the timer's
 * share is as large as it can be. Prints its port, and runs until its input ends.
 */
public final class WebServer extends Handler.Abstract {
    /** The last byte of each response, and in none of its headers. */
    public static final char END = '!';

    private WebServer() {}

    public static void main(String[] args) throws Exception {
        // Proves that a new executor gets the engine that was asked for.
        ExecutorTimers.newPool().shutdown();
        Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        // A server waits for its turn while the others warm up.
        ((ServerConnector) server.getConnectors()[0]).setIdleTimeout(TimeUnit.MINUTES.toMillis(10));
        server.setHandler(new WebServer());
        server.start();
        System.out.println(server.getURI().getPort());
        System.in.readAllBytes();
        server.stop();
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        Scheduler.Task timeout = request.getComponents()
                .getScheduler()
                .schedule(() -> request.fail(new TimeoutException()), 30, TimeUnit.SECONDS);
        Content.Sink.write(response, true, "Hello" + END, Callback.from(timeout::cancel, callback));
        return true;
    }
}
