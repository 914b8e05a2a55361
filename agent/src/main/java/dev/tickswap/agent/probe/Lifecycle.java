package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Event.Failure;
import org.jspecify.annotations.Nullable;

/**
 * The rare moments in a scheduler's life that findings need. Sources call it behind the barrier. It only takes notes,
 * whether or not anything records, so that a recording that starts later can tell of them too.
 */
public final class Lifecycle {
    private Lifecycle() {}

    /** The calling thread is shutting the scheduler down, perhaps not for the first time. */
    public static void shutdown(SchedulerProbe probe, boolean now) {
        if (probe.shutdown == null) {
            probe.shutdown = new Shutdown(CallSites.caller().text(), System.nanoTime(), isJvmExiting());
        }
    }

    /** The calling thread's task is being refused. {@code work} is what {@link TaskNames#of} takes. */
    public static void rejected(SchedulerProbe probe, @Nullable Object work) {
        RejectionLog.note(probe, work);
    }

    /** The calling thread has added a periodic task. */
    public static void periodicAdded(SchedulerProbe probe, long timerId, TaskName task, long periodNanos) {
        PeriodicAdds.note(probe.id(), timerId, task.text());
    }

    /** The application is reading the throwable of a failed task from its future. */
    public static void failureRead(SchedulerProbe probe, long timerId) {
        FailureLog.read(probe.id(), timerId);
    }

    static void failed(SchedulerProbe probe, Failure failure) {
        Shutdown shutdown = probe.shutdown;
        boolean refusedOrInterrupted = failure.rootCause().equals("java.util.concurrent.RejectedExecutionException")
                || failure.rootCause().equals("java.lang.InterruptedException");
        FailureLog.note(failure, (shutdown != null && refusedOrInterrupted) || isJvmExiting());
    }

    /** The JDK has no other way to ask. A thread that runs is no waiting hook, so nothing is removed. */
    private static boolean isJvmExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException e) {
            return true;
        } catch (SecurityException e) {
            return false;
        }
    }
}
