package dev.tickswap.agent.jfr;

import dev.tickswap.agent.internals.Undo;
import dev.tickswap.agent.probe.EventSinks;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.probe.TaskNames;
import dev.tickswap.agent.source.wrapper.WrapperWeaving;
import dev.tickswap.core.event.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;

/**
 * Connects the agent to JFR. The first use of an event class starts much of JFR, so none is touched until someone starts
 * a recording: never under a queue's lock, and not at all in a JVM that does not record.
 */
public final class Recorder implements FlightRecorderListener {
    private final SchedulerRegistry registry;
    private final Identity identity;
    private final Runnable eachSecond;

    private Recorder(SchedulerRegistry registry, Identity identity, Runnable eachSecond) {
        this.eachSecond = eachSecond;
        this.registry = registry;
        this.identity = identity;
    }

    /** Makes every recording, present or future, get our events. While one does, {@code eachSecond} is run. */
    public static void listen(SchedulerRegistry registry, Identity identity, Runnable eachSecond) {
        Recorder recorder = new Recorder(registry, identity, eachSecond);
        // With record, JFR is about to start anyway.
        if (identity.attached() || registry.options().record() != null) {
            recorder.addListener();
        } else {
            JfrStart.await(recorder);
        }
    }

    Recorder addListener() {
        FlightRecorder.addListener(this);
        Undo.atDetach(() -> FlightRecorder.removeListener(this));
        return this;
    }

    @Override
    public void recorderInitialized(FlightRecorder recorder) {
        Audience.follow(recorder, registry, identity.attached());
        JfrEventSink sink = new JfrEventSink();
        Snapshots snapshots = new Snapshots(registry, sink, identity);
        EventWriter.of(Event.Stats.class).onPeriod(snapshots::eachSecond);
        EventWriter.of(Event.ChunkStart.class).onPeriod(snapshots::chunkStarts);
        EventWriter.of(Event.Agent.class).onPeriod(snapshots::eachChunk);
        UnseenReports unseen = new UnseenReports();
        EventWriter.of(Event.Stats.class).onPeriod(unseen::eachSecond);
        EventWriter.of(Event.Unseen.class).onPeriod(unseen::eachChunk);
        EventWriter.of(Event.Stats.class).onPeriod(new WrapperWeaving()::weaveNewWrappers);
        EventWriter.of(Event.Stats.class).onPeriod(eachSecond);
        // Naming the first task loads much, and would otherwise do so inside the application's first call.
        TaskNames.of((Runnable) unseen::eachSecond);
        EventSinks.use(sink);
        // A recording that is older than the agent has had its chunk's start.
        snapshots.eachChunk();
    }
}
