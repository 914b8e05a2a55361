package dev.tickswap.agent.jfr;

import dev.tickswap.agent.probe.EventSink;
import dev.tickswap.agent.probe.Failure;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.Migration;
import dev.tickswap.agent.probe.Run;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.TaskName;
import jdk.jfr.Event;

/** Writes what happens to timers as JFR events. */
final class JfrEventSink implements EventSink {
    private final FireEvent anyFire = new FireEvent();
    private final StatsEvent anyStats = new StatsEvent();
    private final AddEvent anyAdd = new AddEvent();
    private final CancelEvent anyCancel = new CancelEvent();
    private final CascadeEvent anyCascade = new CascadeEvent();

    @Override
    public boolean isOn() {
        return anyFire.isEnabled()
                || anyStats.isEnabled()
                || anyAdd.isEnabled()
                || anyCancel.isEnabled()
                || anyCascade.isEnabled();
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
    public MoveEntry beginMove() {
        return new Move();
    }

    @Override
    public void called(SchedulerProbe probe, String call, long costNanos, int weight) {
        CallCostEvent event = new CallCostEvent();
        event.schedulerId = probe.id();
        event.call = call;
        event.cost = costNanos;
        event.weight = weight;
        write(event);
    }

    @Override
    public void writeTotals(SchedulerProbe probe) {
        Snapshots.writeStats(probe);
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
        event.commit();
    }

    @Override
    public void cancelled(SchedulerProbe probe, long timerId, TaskName task, boolean retained) {
        CancelEvent event = new CancelEvent();
        event.schedulerId = probe.id();
        event.timerId = timerId;
        event.task = task.text();
        event.retained = retained;
        event.commit();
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
        event.handled = failure.handled();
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
    public void misfired(SchedulerProbe probe, long timerId, String task, long lateByNanos) {
        MisfireEvent event = new MisfireEvent();
        event.schedulerId = probe.id();
        event.timerId = timerId;
        event.task = task;
        event.lateBy = lateByNanos;
        write(event);
    }

    @Override
    public void created(SchedulerProbe probe) {
        CreatedEvent event = new CreatedEvent();
        event.schedulerId = probe.id();
        event.kind = probe.kind().toString();
        event.createdAt = probe.createdAt();
        event.engine = Snapshots.engineName(probe, probe.settings());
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
            LostReports.count++;
        }
    }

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
            event.handOff = run.handOff;
            event.outsideSample = run.outsideSample;
            write(event);
        }
    }

    private static final class Move implements MoveEntry {
        private final EngineChangedEvent event = new EngineChangedEvent();

        Move() {
            event.begin();
        }

        @Override
        public void commit(SchedulerProbe probe, Migration.Cause cause, Migration migration, long tickNanos) {
            event.schedulerId = probe.id();
            event.generation = probe.generation().number();
            event.fromEngine = migration.from().engine().toString();
            event.engine = migration.to().engine().toString();
            event.cause = cause.toString();
            event.reason = migration.reason();
            event.tick = tickNanos;
            event.tasks = migration.tasks();
            event.dropped = migration.dropped();
            event.longestStall = migration.longestStallNanos();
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
