package dev.tickswap.agent.trust.programs;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.Proxy;
import java.net.URI;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.logging.LogManager;
import okio.AsyncTimeout;
import org.apache.catalina.startup.Tomcat;
import org.apache.zookeeper.server.SessionTrackerImpl;

/** Serves one request in Tomcat. With {@code true} it uses the timeouts of Tomcat, Okio and ZooKeeper, and else only their classes. */
public final class ServerTimeouts {
    private ServerTimeouts() {}

    public static void main(String[] arguments) throws Exception {
        Checks.failFast();
        boolean uses = Boolean.parseBoolean(arguments[1]);
        LogManager.getLogManager().reset();
        var tomcat = new Tomcat();
        tomcat.setBaseDir(arguments[0]);
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        var servlet = Tomcat.addServlet(tomcat.addContext("", null), "only", new HttpServlet() {
            @Override
            protected void doGet(HttpServletRequest request, HttpServletResponse response) {
                if (uses) {
                    request.startAsync().complete();
                }
            }
        });
        servlet.setAsyncSupported(true);
        servlet.addMapping("/");
        tomcat.start();
        URI.create("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/")
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()
                .close();

        var timeout = new AsyncTimeout();
        timeout.timeout(uses ? 1 : 0, TimeUnit.HOURS);
        timeout.enter();
        if (uses) {
            new SessionTrackerImpl(null, new ConcurrentHashMap<>(), 2_000, 1, null).start();
        }
        System.exit(0);
    }
}
