package dev.tickswap.agent.source.framework;

import dev.tickswap.agent.probe.CurrentRun;
import dev.tickswap.agent.probe.TaskNames;
import dev.tickswap.agent.probe.Ticker;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.agent.probe.WorkerProbe;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/*
 * What woven frameworks call; FrameworkPlan says from where.
 *
 * An error in a pipeline cancels the interval that feeds it, which to the scheduler is an ordinary cancel. It is a death only
 * if the error reaches the pipeline's last stage: an operator on the way may retry, or go on with something else. So each
 * tick notes its timer under that stage.
 */
public final class FrameworkHooks {
    private static final WeakIdentityMap<Ticker> BY_LAST_STAGE = new WeakIdentityMap<>();

    private FrameworkHooks() {}

    /** The framework has caught a handler's throwable, which may or may not be in a timer's run. */
    public static void caught(Throwable thrown) {
        WorkerProbe worker = CurrentRun.find();
        if (worker != null) {
            worker.caught(thrown);
        }
    }

    public static void ticks(Object interval) {
        WorkerProbe worker = CurrentRun.find();
        if (worker == null) {
            return;
        }
        Object last = TaskNames.lastStage(interval);
        Ticker known = BY_LAST_STAGE.get(last);
        if (known != null && !known.isOver()) {
            known.tick();
        } else {
            BY_LAST_STAGE.remove(last);
            BY_LAST_STAGE.putIfAbsent(last, worker.ticker());
        }
    }

    public static void ended(Throwable thrown, Object lastStage) {
        Ticker ticker = BY_LAST_STAGE.isEmpty() ? null : BY_LAST_STAGE.get(lastStage);
        if (ticker != null) {
            BY_LAST_STAGE.remove(lastStage);
            // An overflow can wait long behind the ticks that came before it.
            String type = thrown.getClass().getName();
            if (!ticker.isOver()
                    || type.contains("OverflowException")
                    || type.toLowerCase(Locale.ROOT).contains("backpressure")) {
                ticker.died(thrown);
            }
        }
    }

    /** A pipeline for one value is meant to end, so an error that the application is told of is its answer. */
    public static void endedSingle(Throwable thrown, Object lastStage, @Nullable Object errorHandler) {
        if (errorHandler == null) {
            ended(thrown, lastStage);
        }
    }
}
