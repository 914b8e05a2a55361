package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static dev.tickswap.agent.trust.programs.Checks.check;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.logging.LogManager;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.Tomcat;

/** Deploys and undeploys {@link WebApplication} in a Tomcat with no connector, while two of its own pools live on. */
public final class TomcatApp {
    private static final String LISTENER = TomcatApp.class.getPackageName() + ".WebApplication";

    private TomcatApp() {}

    public static void main(String[] arguments) throws Exception {
        Checks.failFast();
        LogManager.getLogManager().reset();
        var shared = new ScheduledThreadPoolExecutor(1, work -> new Thread(work, "shared"));
        var decorating = new DecoratingPool(1, work -> new Thread(work, "decorating"));
        decorating.decorates = true;
        List<ScheduledThreadPoolExecutor> pools = List.of(shared, decorating);
        // A thread that the web application started would keep its loader, with or without the agent.
        pools.forEach(ScheduledThreadPoolExecutor::prestartAllCoreThreads);
        var tomcat = new Tomcat();
        tomcat.setBaseDir(arguments[0]);
        tomcat.getHost();
        tomcat.start();

        WeakReference<ClassLoader> loader = deployAndUndeploy(tomcat, Path.of(arguments[0], "shop"), pools);

        await(
                () -> {
                    System.gc();
                    return loader.get() == null;
                },
                "the web application's loader is collected");
        pools.forEach(ScheduledThreadPoolExecutor::shutdown);
        tomcat.stop();
        tomcat.destroy();
    }

    private static WeakReference<ClassLoader> deployAndUndeploy(
            Tomcat tomcat, Path root, List<ScheduledThreadPoolExecutor> pools)
            throws IOException, InterruptedException {
        for (String name : List.of(LISTENER, LISTENER + "$Beat")) {
            String file = name.replace('.', '/') + ".class";
            Path copy = root.resolve("WEB-INF/classes").resolve(file);
            Files.createDirectories(copy.getParent());
            try (var bytes = ClassLoader.getSystemResourceAsStream(file)) {
                Files.copy(bytes, copy);
            }
        }
        var beats = new CountDownLatch(3);
        var context = new StandardContext();
        context.setPath("/shop");
        context.setName("/shop");
        context.setDocBase(root.toString());
        context.setClearReferencesStopTimerThreads(true);
        context.addLifecycleListener(new Tomcat.FixContextListener());
        context.addApplicationListener(LISTENER);
        context.addServletContainerInitializer(
                (classes, servlets) -> {
                    servlets.setAttribute("pools", pools);
                    servlets.setAttribute("beats", beats);
                },
                null);
        tomcat.getHost().addChild(context);
        await(beats, "the leaked timer beats");
        ClassLoader loader =
                context.getApplicationLifecycleListeners()[0].getClass().getClassLoader();
        check(loader == context.getLoader().getClassLoader(), "the web application has its own loader");
        Thread leaked = Checks.thread("leaked");

        tomcat.getHost().removeChild(context);

        await(() -> !leaked.isAlive(), "Tomcat stops the leaked timer");
        return new WeakReference<>(loader);
    }
}
