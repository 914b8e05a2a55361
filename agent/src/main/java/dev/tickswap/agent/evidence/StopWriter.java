package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.StoppedTimers;
import dev.tickswap.agent.probe.StoppedTimers.Stop;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent.TimerStopped;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes each of the {@link StoppedTimers} at every look, and once more when it is no longer stopped. */
final class StopWriter {
    /** Anything shorter is a race with the timer's own thread, or a skip that was meant. */
    private static final long LEAST_NANOS = 500_000_000;

    private final EvidenceSink sink;
    private Map<Object, Stop> written = new HashMap<>();

    StopWriter(EvidenceSink sink) {
        this.sink = sink;
    }

    void look(Collection<SchedulerProbe> schedulers) {
        for (SchedulerProbe probe : schedulers) {
            SchedulerGauge gauge = probe.gauge();
            if (gauge != null) {
                gauge.noteStoppedTimers();
            }
        }
        long now = System.nanoTime();
        Map<Object, Stop> stopped = new HashMap<>();
        for (Stop stop : StoppedTimers.current(now)) {
            if (lengthOf(stop, now) >= LEAST_NANOS) {
                stopped.put(List.of(stop.schedulerId(), stop.timerId(), stop.sinceNanos()), stop);
            }
        }
        written.keySet().removeAll(stopped.keySet());
        written.values().forEach(stop -> write(stop, now, true));
        stopped.values().forEach(stop -> write(stop, now, false));
        written = stopped;
    }

    /** One that is valid for ever is not seen again. */
    private static long lengthOf(Stop stop, long nowNanos) {
        return (stop.validNanos() == Long.MAX_VALUE ? nowNanos : stop.seenNanos()) - stop.sinceNanos();
    }

    private void write(Stop stop, long nowNanos, boolean over) {
        sink.write(new TimerStopped(
                Event.UNTIMED,
                stop.schedulerId(),
                stop.timerId(),
                stop.task(),
                stop.reason(),
                stop.rootCause(),
                stop.periodNanos(),
                lengthOf(stop, nowNanos),
                over));
    }
}
