package dev.tickswap.agent.unseen;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.core.config.SchedulerKind;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Looks through threads and classes for timer facilities that are in use, and adds them to {@link Unseen}. It runs only
 * while something records, on one thread at a time.
 *
 * <p>Evidence has to show use, and not mere presence. A thread counts only if the facility starts it for its first timer.
 * A class counts only if it stands for one timer, or is such a thread, and has been initialized, since the verifier loads many that never run.
 */
public final class UnseenScan {
    private static final String VIRTUAL_THREADS = "virtual threads' sleeps and timed waits";
    private static final String ZOOKEEPER = "ZooKeeper's session timeouts";
    private static final String KOTLIN = "Kotlin's coroutine delays";

    /** By how the class's name ends, so that a relocated copy matches too. */
    private static final Map<String, String> TIMER_CLASSES = Map.of(
            "kotlinx.coroutines.EventLoopImplBase$DelayedResumeTask",
            KOTLIN,
            "kotlinx.coroutines.EventLoopImplBase$DelayedRunnableTask",
            KOTLIN,
            "akka.actor.LightArrayRevolverScheduler$TaskHolder",
            "Akka's scheduler",
            "pekko.actor.LightArrayRevolverScheduler$TaskHolder",
            "Pekko's scheduler",
            "okio.AsyncTimeout$Watchdog",
            "Okio's timeouts",
            "catalina.core.AsyncContextImpl",
            "Tomcat's async timeouts",
            "zookeeper.server.SessionTrackerImpl",
            ZOOKEEPER,
            "zookeeper.ClientCnxn$SendThread",
            ZOOKEEPER);

    private final DelayQueueWaiters delayQueueWaiters = new DelayQueueWaiters();

    public void lookAtThreads() {
        List<Thread> threads = LiveThreads.all();
        for (Thread thread : threads) {
            String type = thread.getClass().getName();
            if (LiveThreads.wakesVirtualThreads(thread)) {
                Unseen.note(VIRTUAL_THREADS, quote(thread) + " wakes them");
            } else if (type.equals("java.util.concurrent.DelayScheduler")) {
                noteIfMissing(SchedulerKind.FORK_JOIN, "ForkJoinPool's delayed tasks", quote(thread) + " serves them");
            } else if (type.equals("java.util.TimerThread") && !thread.getName().startsWith("JFR ")) {
                noteIfMissing(SchedulerKind.TIMER, "java.util.Timer", quote(thread) + " serves one");
            }
        }
        if (Unseen.whyMissing(SchedulerKind.EXECUTOR) != null) {
            for (Thread worker : threads) {
                if (LiveThreads.poolOf(worker) instanceof ScheduledThreadPoolExecutor
                        && !LiveThreads.wakesVirtualThreads(worker)) {
                    noteIfMissing(SchedulerKind.EXECUTOR, "ScheduledThreadPoolExecutor", quote(worker) + " serves one");
                }
            }
        }
        delayQueueWaiters.look(threads);
    }

    public void lookAtClasses(Class<?>[] loaded) {
        // Asking for a name allocates it for good, so most classes are ruled out first.
        ProtectionDomain tomcat = null;
        for (Class<?> type : loaded) {
            if (Runnable.class.isAssignableFrom(type) || Comparable.class.isAssignableFrom(type)) {
                lookAt(type);
                tomcat = type.getName().contains(".catalina.core.") ? type.getProtectionDomain() : tomcat;
            }
        }
        for (int index = 0; tomcat != null && index < loaded.length; index++) {
            if (loaded[index].getProtectionDomain() == tomcat) {
                lookAt(loaded[index]);
            }
        }
    }

    private static void lookAt(Class<?> type) {
        String name = type.getName();
        String facility = facilityOf(name);
        boolean isHttpTimeout = name.equals("jdk.internal.net.http.TimeoutEvent");
        if ((facility == null && !isHttpTimeout) || Fields.UNSAFE.shouldBeInitialized(type)) {
            return;
        }
        String evidence = "the class " + name + " is in use";
        if (facility == null) {
            noteIfMissing(SchedulerKind.HTTP_CLIENT, "HttpClient's timeouts", evidence);
        } else {
            Unseen.note(facility, evidence);
        }
    }

    private static @Nullable String facilityOf(String className) {
        for (Map.Entry<String, String> known : TIMER_CLASSES.entrySet()) {
            if (className.endsWith(known.getKey())) {
                return known.getValue();
            }
        }
        return null;
    }

    private static void noteIfMissing(SchedulerKind kind, String facility, String evidence) {
        String why = Unseen.whyMissing(kind);
        if (why != null) {
            Unseen.note(facility, evidence + ", but " + why);
        }
    }

    static String quote(Thread thread) {
        return "the thread \"" + thread.getName() + "\"";
    }
}
