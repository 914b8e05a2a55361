package dev.tickswap.agent.source.quartz;

import static dev.tickswap.agent.source.library.LibraryScheduler.NO_ID;
import static dev.tickswap.agent.source.library.LibraryScheduler.isRecording;

import dev.tickswap.agent.probe.EventSinks;
import dev.tickswap.agent.probe.PerThread;
import dev.tickswap.agent.probe.StoppedTimers;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.agent.source.library.LibraryScheduler;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Date;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/*
 * What Quartz calls. A timer is a trigger, and a task is its job's class.
 *
 * Runs and misfires pass through the scheduler, whatever the store. Adds and cancels are counted in the store, as only it
 * knows what a bulk call or a replacement changed. A database is never asked anything.
 */
public final class QuartzHooks {
    private static final LibraryField MEMORY_SIGNALER = LibraryField.ofObject("signaler");
    private static final LibraryField DATABASE_SIGNALER = LibraryField.ofObject("schedSignaler");
    private static final LibraryField SIGNALERS_SCHEDULER = LibraryField.ofObject("sched");
    private static final LibraryField JOB = LibraryField.ofObject("jobDetail");
    private static final LibraryField TRIGGER = LibraryField.ofObject("trigger");
    private static final LibraryField FIRED_JOB = LibraryField.ofObject("job");
    private static final LibraryField REFIRES = LibraryField.ofInt("numRefires");
    private static final LibraryField SCHEDULED_FOR = LibraryField.ofObject("scheduledFireTime");
    private static final LibraryField FOLLOWING = LibraryField.ofObject("nextFireTime");

    /** By the scheduler, and by its store. */
    private static final WeakIdentityMap<Quartz> SCHEDULERS = new WeakIdentityMap<>();
    /** Set while a database store tidies up after a run. What it deletes then has finished, and is not cancelled. */
    private static final PerThread<Boolean> COMPLETING = new PerThread<>();

    private QuartzHooks() {}

    public static void created(Object scheduler) {
        Quartz quartz = new Quartz(scheduler, LibraryScheduler.probeForNew(SchedulerKind.QUARTZ, scheduler));
        SCHEDULERS.putIfAbsent(scheduler, quartz).use();
    }

    /** Null unless the add is to be recorded. */
    public static @Nullable Object jobClassToRecord(Object store, Object trigger) {
        return isRecording() ? MemoryStore.jobClassUnderLock(store, trigger) : null;
    }

    public static void stored(Object store, Object trigger, @Nullable Object jobClass, Object triggers) {
        Quartz quartz = ofStore(store, MEMORY_SIGNALER);
        if (quartz != null) {
            quartz.probe().notePeak(((Map<?, ?>) triggers).size());
            quartz.added(trigger, jobClass);
        }
    }

    /** A trigger leaves the memory store also when it has run for the last time. */
    public static void removed(Object wrapper, Object store) {
        Quartz quartz = MemoryStore.hasRunsLeft(wrapper) ? ofStore(store, MEMORY_SIGNALER) : null;
        if (quartz != null && isRecording()) {
            Object trigger = MemoryStore.triggerIn(wrapper);
            StoppedTimers.forget(quartz.probe(), Triggers.id(trigger));
            quartz.cancelled(Triggers.id(trigger), MemoryStore.jobClassUnderLock(store, trigger));
        } else if (quartz != null) {
            quartz.cancelled(NO_ID, null);
        }
    }

    public static void inserting(Object job, Object store, Object trigger) {
        Quartz quartz = ofStore(store, DATABASE_SIGNALER);
        if (quartz != null) {
            quartz.added(trigger, isRecording() ? Triggers.jobClass(job) : null);
        }
    }

    public static void completing(boolean completing) {
        COMPLETING.set(completing);
    }

    public static void deleted(boolean took, Object store, Object triggerKey) {
        Quartz quartz = !took || Boolean.TRUE.equals(COMPLETING.get()) ? null : ofStore(store, DATABASE_SIGNALER);
        if (quartz != null) {
            long id = Triggers.idOfKey(triggerKey);
            StoppedTimers.forget(quartz.probe(), id);
            quartz.cancelled(id, quartz.rememberedJob(id));
        }
    }

    public static void runStarts(Object context, Object scheduler) {
        Quartz quartz = of(scheduler);
        Object jobClass = Triggers.jobClass(JOB.read(context));
        WorkerProbe worker = quartz.worker();
        long id = Triggers.id(TRIGGER.read(context));
        StoppedTimers.forget(quartz.probe(), id);
        if (!isRecording()) {
            worker.begin(jobClass, NO_ID, 0);
            return;
        }
        Date scheduledFor = (Date) SCHEDULED_FOR.read(context);
        quartz.rememberJob(id, jobClass);
        if (worker.begin(jobClass, id, Triggers.nanosBetween(scheduledFor, (Date) FOLLOWING.readOrNull(context)))) {
            // A job that asks to be run again at once has no deadline for that.
            long skewNanos = REFIRES.readInt(context) > 0 ? 0 : quartz.skewNanos(id, scheduledFor);
            worker.time(System.nanoTime(), skewNanos, 0, 0);
        }
    }

    public static void runEnds(Object scheduler) {
        of(scheduler).worker().end();
    }

    public static void runFails(Throwable thrown, Object scheduler) {
        of(scheduler).runFailed(thrown);
    }

    public static void failedToStart(Throwable thrown, Object scheduler, Object bundle) {
        of(scheduler).failedToStart(TRIGGER.read(bundle), Triggers.jobClass(FIRED_JOB.read(bundle)), thrown);
    }

    public static void reset(Object scheduler, Object triggerKey) {
        StoppedTimers.forget(of(scheduler).probe(), Triggers.idOfKey(triggerKey));
    }

    /** A run that is older than the agent goes on in code without {@link #runEnds}, but it does get here. */
    public static void afterRun(Object scheduler) {
        Quartz quartz = of(scheduler);
        if (quartz.earlierRuns.isRunning(Thread.currentThread())) {
            quartz.earlierRuns.end(quartz.worker());
        }
    }

    /** The trigger still has the time that it missed. */
    public static void misfired(Object scheduler, Object trigger) {
        Date missed = isRecording() ? Triggers.nextRun(trigger) : null;
        if (missed != null) {
            Quartz quartz = of(scheduler);
            String task = quartz.jobNameOf(trigger);
            EventSinks.current()
                    .write(new EvidenceEvent.Misfire(
                            Event.UNTIMED,
                            quartz.use().id(),
                            Triggers.id(trigger),
                            task,
                            -Triggers.dueInNanos(missed)));
        }
    }

    public static void stopping(Object scheduler) {
        of(scheduler).stopping();
    }

    public static void stopped(Object scheduler) {
        of(scheduler).end();
    }

    static Quartz of(Object scheduler) {
        Quartz known = SCHEDULERS.get(scheduler);
        return known != null
                ? known
                : SCHEDULERS.putIfAbsent(
                        scheduler, new Quartz(scheduler, LibraryScheduler.probeForOld(SchedulerKind.QUARTZ)));
    }

    /** Null for a store that serves no scheduler. */
    private static @Nullable Quartz ofStore(Object store, LibraryField signalerField) {
        Quartz known = SCHEDULERS.get(store);
        if (known != null) {
            return known;
        }
        Object signaler = signalerField.readOrNull(store);
        return signaler == null || !SIGNALERS_SCHEDULER.isIn(signaler)
                ? null
                : SCHEDULERS.putIfAbsent(store, of(SIGNALERS_SCHEDULER.read(signaler)));
    }
}
