package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.FailureLog;
import dev.tickswap.agent.probe.RejectionLog;
import java.util.HashMap;
import java.util.Map;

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
                sink.write(failures);
            }
        }
        for (RejectionLog.Entry rejections : RejectionLog.entries()) {
            if (changed(rejections, rejections.count(), now)) {
                sink.write(rejections);
            }
        }
        written = now;
    }

    private boolean changed(Object entry, long count, Map<Object, Long> now) {
        now.put(entry, count);
        return written.getOrDefault(entry, 0L) != count;
    }
}
