package dev.tickswap.agent.probe;

import org.jspecify.annotations.Nullable;

/** The rare moments in a scheduler's life that findings need. Sources call it behind the barrier. */
public final class Lifecycle {
    private Lifecycle() {}

    /** The calling thread is shutting the scheduler down, perhaps not for the first time. */
    public static void shutdown(SchedulerProbe probe, boolean now) {}

    /** The calling thread's task is being refused. {@code work} is what {@link TaskNames#of} takes. */
    public static void rejected(SchedulerProbe probe, @Nullable Object work) {}

    /** The calling thread has added a periodic task, whether or not anything records. */
    public static void periodicAdded(SchedulerProbe probe, long timerId, TaskName task, long periodNanos) {}

    /** The application is reading the throwable of a failed task from its future. */
    public static void failureRead(SchedulerProbe probe, long timerId) {}
}
