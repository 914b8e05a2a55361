package dev.tickswap.agent.source.spring;

import dev.tickswap.agent.probe.CurrentRun;
import dev.tickswap.agent.probe.HandOff;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.agent.source.library.Libraries;
import java.lang.reflect.UndeclaredThrowableException;
import org.jspecify.annotations.Nullable;

/**
 * What woven Spring calls; {@link SpringPlan} says from where. A job is not wrapped to follow it, since the application's
 * decorators and executors would see that. Spring makes a new wrapper for each hand-off, and the job is known by that.
 */
public final class SpringHooks {
    private static final String JOB = SpringPlan.JOB.replace('/', '.');
    private static final WeakIdentityMap<HandOff> HANDED_OFF = new WeakIdentityMap<>();

    private SpringHooks() {}

    /** On the scheduler's thread, inside a run. */
    public static void handingOff(Runnable job) {
        // The run's event is left to the job's own hooks, so they must be there.
        if (job.getClass().getName().equals(JOB) && !Unseen.isListed(Libraries.SPRING)) {
            WorkerProbe worker = CurrentRun.find();
            if (worker != null) {
                HANDED_OFF.putIfAbsent(job, worker.handOff());
            }
        }
    }

    public static void starting(Runnable job) {
        HandOff handOff = handOffOf(job);
        if (handOff != null) {
            handOff.start();
        }
    }

    public static void caught(Throwable thrown, Runnable job) {
        HandOff handOff = handOffOf(job);
        WorkerProbe worker = handOff == null ? CurrentRun.find() : handOff.runner();
        if (worker != null) {
            // Spring wraps a checked exception to get it this far, and logs the one inside.
            Throwable inside = thrown.getClass() == UndeclaredThrowableException.class ? thrown.getCause() : null;
            worker.caught(inside == null ? thrown : inside);
        }
    }

    public static void ended(Runnable job) {
        HandOff handOff = handOffOf(job);
        if (handOff != null) {
            handOff.end();
            HANDED_OFF.remove(job);
        }
    }

    private static @Nullable HandOff handOffOf(Runnable job) {
        return HANDED_OFF.isEmpty() ? null : HANDED_OFF.get(job);
    }
}
