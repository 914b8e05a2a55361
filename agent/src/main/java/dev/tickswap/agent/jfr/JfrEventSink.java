package dev.tickswap.agent.jfr;

import dev.tickswap.agent.probe.EventSink;
import dev.tickswap.agent.probe.Failure;
import dev.tickswap.agent.probe.Run;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.TaskName;
import jdk.jfr.Event;

/** Writes what happens to timers as JFR events. */
final class JfrEventSink implements EventSink {
    @Override
    public boolean isOn() {
        // Each is one read of a flag: the JIT compiler does away with the objects.
        return new FireEvent().isEnabled()
                || new StatsEvent().isEnabled()
                || new AddEvent().isEnabled()
                || new CancelEvent().isEnabled()
                || new CascadeEvent().isEnabled();
    }

    @Override
    public RunEntry newRunEntry() {
        return new Fire();
    }

    @Override
    public BatchEntry beginBatch() {
        return new Cascade();
    }

    @Override
    public void added(SchedulerProbe probe, long timerId, TaskName task, long delayNanos, long periodNanos) {
        AddEvent event = new AddEvent();
        event.schedulerId = probe.id();
        event.timerId = timerId;
        event.task = task.text();
        event.delay = delayNanos;
        event.period = length(periodNanos);
        event.fixedRate = periodNanos > 0;
        try {
            event.commit();
        } catch (RuntimeException | Error e) {
            lost(e);
        }
    }

    @Override
    public void cancelled(SchedulerProbe probe, long timerId, TaskName task, boolean retained) {
        CancelEvent event = new CancelEvent();
        event.schedulerId = probe.id();
        event.timerId = timerId;
        event.task = task.text();
        event.retained = retained;
        try {
            event.commit();
        } catch (RuntimeException | Error e) {
            lost(e);
        }
    }

    @Override
    public void failed(Failure failure) {
        FailedEvent event = new FailedEvent();
        event.schedulerId = failure.schedulerId();
        event.timerId = failure.timerId();
        event.task = failure.task();
        event.exception = failure.exception();
        event.rootCause = failure.rootCause();
        event.periodic = failure.periodic();
        event.timerDied = failure.timerDied();
        event.failedAt = failure.failedAtMillis();
        write(event);
    }

    @Override
    public void clockStepped(SchedulerProbe probe, long stepNanos) {
        ClockStepEvent event = new ClockStepEvent();
        event.schedulerId = probe.id();
        event.step = stepNanos;
        write(event);
    }

    @Override
    public void created(SchedulerProbe probe) {
        CreatedEvent event = new CreatedEvent();
        event.schedulerId = probe.id();
        event.kind = probe.kind().toString();
        event.createdAt = probe.createdAt();
        event.engine = probe.settings().engine().toString();
        write(event);
    }

    @Override
    public void ended(SchedulerProbe probe) {
        Snapshots.writeStats(probe);
        EndedEvent event = new EndedEvent();
        event.schedulerId = probe.id();
        event.state = probe.state().toString();
        write(event);
    }

    @Override
    public void sited(String task, String site) {
        SiteEvent event = new SiteEvent();
        event.task = task;
        event.site = site;
        write(event);
    }

    /** For rare events. The common ones commit in place, where their objects need not be allocated. */
    static void write(Event event) {
        try {
            event.commit();
        } catch (RuntimeException | Error e) {
            lost(e);
        }
    }

    /** An event is lost, out of stack or memory. The application's task must not be, so nothing is thrown. */
    private static void lost(Throwable unused) {}

    private static long length(long signedPeriod) {
        return Math.abs(Math.max(signedPeriod, -Long.MAX_VALUE));
    }

    private static final class Fire implements RunEntry {
        private final FireEvent event = new FireEvent();

        @Override
        public void begin() {
            event.begin();
        }

        @Override
        public void commit(SchedulerProbe probe, Run run) {
            event.end();
            event.schedulerId = probe.id();
            event.timerId = run.timerId;
            event.task = run.task.text();
            event.skew = run.skew;
            event.period = length(run.period);
            event.fixedRate = run.period > 0;
            event.busy = run.busy;
            event.freeFor = run.freeFor;
            event.blockedBy = run.blockedBy == null ? null : run.blockedBy.text();
            event.blockedFor = run.blockedFor;
            event.tickDelay = run.tickDelay;
            event.clockStep = run.clockStep;
            write(event);
        }
    }

    private static final class Cascade implements BatchEntry {
        private final CascadeEvent event = new CascadeEvent();

        Cascade() {
            event.begin();
        }

        @Override
        public void end(int level, int moved) {
            event.end();
            event.level = level;
            event.moved = moved;
        }

        @Override
        public void commit(SchedulerProbe probe) {
            event.schedulerId = probe.id();
            write(event);
        }
    }
}
