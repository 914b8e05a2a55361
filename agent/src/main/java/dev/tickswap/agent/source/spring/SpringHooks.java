package dev.tickswap.agent.source.spring;

import dev.tickswap.agent.probe.CurrentRun;
import dev.tickswap.agent.probe.HandOff;
import dev.tickswap.agent.probe.TaskNames;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.agent.source.library.Libraries;
import java.lang.reflect.UndeclaredThrowableException;
import org.jspecify.annotations.Nullable;

/**
 * What woven Spring calls; {@link SpringPlan} says from where. A job is not wrapped to follow it, since the application's
 * decorators and executors would see that. It is known by Spring's own object, from its hand-off until it starts.
 */
public final class SpringHooks {
    private static final String JOB = SpringPlan.JOB.replace('/', '.');
    private static final String METHOD = SpringPlan.METHOD.replace('/', '.');
    private static final WeakIdentityMap<HandOff> HANDED_OFF = new WeakIdentityMap<>();

    private SpringHooks() {}

    /** On the scheduler's thread, inside a run. */
    public static void handingOff(Runnable job) {
        WorkerProbe worker = CurrentRun.find();
        // The run's event is left to the job's own hooks, so they must be there.
        if (worker == null || Unseen.isListed(Libraries.SPRING)) {
            return;
        }
        String type = job.getClass().getName();
        if (!type.equals(JOB) && !type.equals(METHOD)) {
            Unseen.note(
                    "the runs of Spring's jobs that are no @Scheduled methods",
                    "this Spring hands " + TaskNames.of(job).text()
                            + " to another thread, and its figures are the hand-off's");
        } else if (HANDED_OFF.get(job) == null) {
            HANDED_OFF.putIfAbsent(job, worker.handOff());
        }
    }

    /** Returns what to give to {@link #ended}. */
    public static @Nullable Object starting(Runnable job) {
        HandOff handOff = HANDED_OFF.isEmpty() ? null : HANDED_OFF.get(job);
        if (handOff != null) {
            HANDED_OFF.remove(job);
            handOff.start();
        }
        return handOff;
    }

    public static void caught(Throwable thrown) {
        WorkerProbe worker = CurrentRun.find();
        if (worker != null) {
            // Spring wraps a checked exception to get it this far, and logs the one inside.
            Throwable inside = thrown.getClass() == UndeclaredThrowableException.class ? thrown.getCause() : null;
            worker.caught(inside == null ? thrown : inside);
        }
    }

    /** If the method was handed off as it is, nothing but its thread's handler hears of the throwable. */
    public static void escaped(Throwable thrown, @Nullable Object started) {
        if (started != null) {
            caught(thrown);
            ended(started);
        }
    }

    public static void ended(@Nullable Object started) {
        if (started instanceof HandOff handOff) {
            handOff.end();
        }
    }
}
