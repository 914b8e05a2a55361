package dev.tickswap.analyzer.recording;

import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.State;
import dev.tickswap.core.event.Totals;
import java.util.List;
import java.util.Locale;

/** Makes the events that many tests need, so that a new field gets its usual value here alone. */
public final class Events {
    private Events() {}

    public static <E extends Enum<E>> E named(Class<E> type, String spelling) {
        return Enum.valueOf(type, spelling.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    public static Event.Add add(
            long time, long scheduler, long timer, String task, long delay, long period, boolean fixedRate) {
        return new Event.Add(time, scheduler, timer, task, delay, period, fixedRate, 0, 0);
    }

    public static Event.Cancel cancel(long time, long scheduler, long timer, String task, boolean retained) {
        return new Event.Cancel(time, scheduler, timer, task, retained, 0);
    }

    public static Event.Fire fire(
            long time,
            long scheduler,
            long timer,
            String task,
            long run,
            long skew,
            long period,
            boolean fixedRate,
            long busy,
            long freeFor,
            String blockedBy,
            long blockedFor,
            long tickDelay,
            long clockStep) {
        return fire(
                time,
                scheduler,
                timer,
                task,
                run,
                skew,
                period,
                fixedRate,
                busy,
                freeFor,
                blockedBy,
                blockedFor,
                tickDelay,
                clockStep,
                0,
                false,
                0);
    }

    public static Event.Fire fire(
            long time,
            long scheduler,
            long timer,
            String task,
            long run,
            long skew,
            long period,
            boolean fixedRate,
            long busy,
            long freeFor,
            String blockedBy,
            long blockedFor,
            long tickDelay,
            long clockStep,
            long handOff,
            boolean outsideSample,
            long thread) {
        return new Event.Fire(
                time,
                scheduler,
                timer,
                task,
                run,
                skew,
                period,
                fixedRate,
                busy,
                freeFor,
                blockedBy,
                blockedFor,
                tickDelay,
                clockStep,
                handOff,
                outsideSample,
                0,
                thread);
    }

    public static Event.Failure failure(
            long time,
            long scheduler,
            long timer,
            String task,
            String exception,
            String rootCause,
            boolean periodic,
            boolean timerDied,
            long failedAt) {
        return new Event.Failure(
                time, scheduler, timer, task, exception, rootCause, periodic, timerDied, failedAt, false, 1);
    }

    public static Event.Created created(long time, long scheduler, String kind, String createdAt, String engine) {
        return new Event.Created(time, scheduler, named(SchedulerKind.class, kind), createdAt, engine);
    }

    public static Event.Agent agent(
            long time,
            int format,
            String version,
            String options,
            boolean attached,
            long startedAt,
            String host,
            long pid,
            String java) {
        return new Event.Agent(
                time,
                format,
                version,
                options,
                attached,
                startedAt,
                host,
                pid,
                java,
                Event.Forgotten.NONE,
                0,
                List.of());
    }

    public static Setup setup(
            String engine,
            String requested,
            String reason,
            long tick,
            String slots,
            String wake,
            String cancel,
            String clock,
            int sample,
            boolean removeOnCancel) {
        return setup(engine, requested, reason, tick, slots, wake, cancel, clock, sample, removeOnCancel, false);
    }

    public static Setup setup(
            String engine,
            String requested,
            String reason,
            long tick,
            String slots,
            String wake,
            String cancel,
            String clock,
            int sample,
            boolean removeOnCancel,
            boolean autoTick) {
        return new Setup(engine, requested, reason, tick, slots, wake, cancel, clock, sample, removeOnCancel, autoTick);
    }

    public static Event.Stats stats(
            long time,
            long scheduler,
            String name,
            String kind,
            String createdAt,
            long created,
            String state,
            Setup setup,
            Totals totals,
            long depth,
            long cancelledHeld,
            long peakDepth,
            long maxSkew,
            List<Long> levels,
            int running,
            Event.Stats.Run longestRun,
            int generation,
            long generationStart,
            long lostReports) {
        return new Event.Stats(
                time,
                scheduler,
                name,
                named(SchedulerKind.class, kind),
                createdAt,
                created,
                named(State.class, state),
                setup,
                totals,
                (int) depth,
                (int) cancelledHeld,
                (int) peakDepth,
                maxSkew,
                levels,
                running,
                longestRun,
                generation,
                generationStart,
                lostReports,
                0,
                0);
    }
}
