package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.FailureLog;
import dev.tickswap.agent.probe.RejectionLog;
import dev.tickswap.agent.probe.Shutdown;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Writes the totals of failures and rejections that hooks have noted. */
public final class LogWriter {
    private final EvidenceSink sink;
    private Map<Object, Long> written = new HashMap<>();

    public LogWriter(EvidenceSink sink) {
        this.sink = sink;
    }

    /** Writes those that have changed since the last call; at the first, all. It takes no lock. */
    public void writeChanged() {
        Map<Object, Long> now = new HashMap<>();
        for (FailureLog.Entry failures : FailureLog.entries()) {
            if (changed(failures, failures.count() + failures.read(), now)) {
                sink.write(total(failures));
            }
        }
        for (RejectionLog.Entry rejections : RejectionLog.entries()) {
            if (changed(rejections, rejections.count(), now)) {
                sink.write(total(rejections));
            }
        }
        written = now;
    }

    private static EvidenceEvent total(FailureLog.Entry failures) {
        Event.Failure last = failures.last();
        // Before the count, so that no more are seen to be read than to have happened.
        long read = failures.read();
        return new EvidenceEvent.FailureTotal(
                Event.UNTIMED,
                last.schedulerId(),
                last.task(),
                last.exception(),
                last.rootCause(),
                failures.count(),
                read,
                last.periodic() || last.timerDied(),
                last.handled(),
                failures.atShutdown(),
                TimeUnit.MILLISECONDS.toNanos(Math.max(0, System.currentTimeMillis() - last.failedEpochMillis())));
    }

    private static EvidenceEvent total(RejectionLog.Entry rejections) {
        long now = System.nanoTime();
        long fromOutside = rejections.fromOutside();
        Shutdown shutdown = rejections.probe().shutdown();
        return new EvidenceEvent.RejectionTotal(
                Event.UNTIMED,
                rejections.probe().id(),
                rejections.count(),
                fromOutside,
                rejections.task(),
                rejections.site(),
                now - rejections.lastNanos(),
                shutdown == null ? null : shutdown.site(),
                shutdown == null ? 0 : now - shutdown.atNanos(),
                shutdown != null && shutdown.atExit());
    }

    private boolean changed(Object entry, long count, Map<Object, Long> now) {
        now.put(entry, count);
        return written.getOrDefault(entry, 0L) != count;
    }
}
