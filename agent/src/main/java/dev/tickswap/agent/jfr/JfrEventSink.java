package dev.tickswap.agent.jfr;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.Undo;
import dev.tickswap.agent.lasting.event.AddEvent;
import dev.tickswap.agent.lasting.event.CallCostEvent;
import dev.tickswap.agent.lasting.event.CancelEvent;
import dev.tickswap.agent.lasting.event.CascadeEvent;
import dev.tickswap.agent.lasting.event.FireEvent;
import dev.tickswap.agent.probe.EventSink;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.Run;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.TaskName;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Schema;
import java.util.List;
import jdk.jfr.FlightRecorder;

/** Writes what happens to timers as JFR events. The five common ones are classes written by hand, for speed. */
final class JfrEventSink implements EventSink {
    private final FireEvent anyFire = new FireEvent();
    private final EventWriter anyStats = EventWriter.of(Event.Stats.class);
    private final AddEvent anyAdd = new AddEvent();
    private final CancelEvent anyCancel = new CancelEvent();
    private final CascadeEvent anyCascade = new CascadeEvent();

    /**
     * Registers every type now. A hook may hold a queue's lock or have little heap or stack left, and JFR pauses the JVM
     * once for each type that is registered while it records.
     */
    JfrEventSink() {
        for (Class<? extends jdk.jfr.Event> type :
                List.of(AddEvent.class, FireEvent.class, CancelEvent.class, CascadeEvent.class, CallCostEvent.class)) {
            FlightRecorder.register(type);
            Undo.atDetach(() -> FlightRecorder.unregister(type));
        }
        List<Class<? extends Event>> others = Schema.types();
        others.removeAll(List.of(
                Event.Add.class, Event.Fire.class, Event.Cancel.class, Event.Cascade.class, Event.CallCost.class));
        for (Class<? extends Event> type : others) {
            EventWriter.of(type);
        }
        Fields.UNSAFE.ensureClassInitialized(Event.Call.class);
    }

    @Override
    public boolean isOn() {
        return Audience.isListening()
                && (anyFire.isEnabled()
                        || anyStats.isEnabled()
                        || anyAdd.isEnabled()
                        || anyCancel.isEnabled()
                        || anyCascade.isEnabled());
    }

    @Override
    public RunEntry newRunEntry() {
        return new Fire();
    }

    @Override
    public BatchEntry beginBatch(int weight) {
        return new Cascade(weight);
    }

    @Override
    public Span begin(Class<? extends Event> type) {
        return EventWriter.of(type).begin();
    }

    @Override
    public void called(SchedulerProbe probe, Event.Call call, long costNanos, int weight) {
        CallCostEvent event = new CallCostEvent();
        event.schedulerId = probe.id();
        event.call = call.toString();
        event.cost = costNanos;
        event.weight = weight;
        commitOrCount(event);
    }

    @Override
    public void writeTotals(SchedulerProbe probe) {
        Snapshots.writeStats(probe);
    }

    @Override
    public void added(
            SchedulerProbe probe,
            long timerId,
            TaskName task,
            long delayNanos,
            long periodNanos,
            int rearm,
            int weight) {
        AddEvent event = new AddEvent();
        event.schedulerId = probe.id();
        event.timerId = timerId;
        event.task = task.text();
        event.delay = delayNanos;
        event.period = length(periodNanos);
        event.fixedRate = periodNanos > 0;
        event.rearm = rearm;
        event.weight = weight;
        event.commit();
    }

    @Override
    public void cancelled(SchedulerProbe probe, long timerId, TaskName task, boolean retained, int weight) {
        CancelEvent event = new CancelEvent();
        event.schedulerId = probe.id();
        event.timerId = timerId;
        event.task = task.text();
        event.retained = retained;
        event.weight = weight;
        event.commit();
    }

    @Override
    public void write(Event event) {
        EventWriter.write(event);
    }

    @Override
    public void created(SchedulerProbe probe) {
        write(new Event.Created(
                Event.UNTIMED,
                probe.id(),
                probe.kind(),
                probe.createdAt(),
                Snapshots.engineName(probe, probe.settings())));
    }

    @Override
    public void ended(SchedulerProbe probe) {
        Snapshots.writeStats(probe);
        write(new Event.Ended(Event.UNTIMED, probe.id(), probe.state()));
    }

    @Override
    public void sited(String task, String site) {
        write(new Event.TaskSite(Event.UNTIMED, task, site));
    }

    /** Adds and cancels commit in place instead, where their objects need not be allocated. */
    private static void commitOrCount(jdk.jfr.Event event) {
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
            event.weight = run.weight;
            commitOrCount(event);
        }
    }

    private static final class Cascade implements BatchEntry {
        private final CascadeEvent event = new CascadeEvent();

        Cascade(int weight) {
            event.weight = weight;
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
            commitOrCount(event);
        }
    }
}
