package dev.tickswap.agent.trust.programs;

import java.beans.Introspector;
import java.io.File;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;

/**
 * Runs {@link TimerLibraries} in a class loader of its own for each pair of arguments, a class path and the schedulers'
 * names, and then waits until all the loaders have been collected.
 */
public final class Deployments {
    private static final int MAX_COLLECTIONS = 300;

    private Deployments() {}

    public static void main(String[] arguments) throws Exception {
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
        for (int i = 0; i < arguments.length; i += 2) {
            WeakReference<ClassLoader> loader = deploy(arguments[i], arguments[i + 1].split(",", -1));
            // Netty 4.0, the version that the agent does not know, holds on to its own loader for a minute.
            if (!arguments[i + 1].contains("unknown")) {
                loaders.add(loader);
            }
        }
        // Netty's global thread stays for a second after its last task.
        for (int i = 0; i < MAX_COLLECTIONS && !loaders.isEmpty(); i++) {
            // Quartz leaves its classes in the JDK's cache of bean descriptions.
            Introspector.flushCaches();
            System.gc();
            Tally.pause(200);
            loaders.removeIf(loader -> loader.refersTo(null));
        }
        System.out.println("loaders left: " + loaders.size());
    }

    private static WeakReference<ClassLoader> deploy(String classPath, String[] names) throws Exception {
        List<URL> jars = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            jars.add(Path.of(entry).toUri().toURL());
        }
        // It stays open, since a library's threads may still load classes as they end.
        ClassLoader loader = new URLClassLoader(jars.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
        Method main = loader.loadClass(TimerLibraries.class.getName()).getMethod("main", String[].class);
        // On a thread of its own, as Netty leaves thread-locals behind.
        FutureTask<Object> run = new FutureTask<>(() -> main.invoke(null, (Object) names));
        Thread thread = new Thread(run);
        thread.setContextClassLoader(loader);
        thread.start();
        run.get();
        return new WeakReference<>(loader);
    }
}
