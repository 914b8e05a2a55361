package dev.tickswap.analyzer.analysis.skew;

import dev.tickswap.analyzer.analysis.Observer;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Collection;

/** What Linux counted of the late workers' waits for a CPU. All is 0 where that was not measured. */
public final class CpuWaits implements Observer {
    private long lateNanos;
    private long waitNanos;
    private long longestLateNanos;
    private long longestWaitNanos;

    /** Whether a lack of CPU accounts for some lateness. */
    public enum Answer {
        YES,
        NO,
        NOT_MEASURED
    }

    public static CpuWaits sum(Collection<CpuWaits> parts) {
        CpuWaits all = new CpuWaits();
        parts.forEach(part -> all.add(part.lateNanos, part.waitNanos, part.longestLateNanos, part.longestWaitNanos));
        return all;
    }

    @Override
    public void see(Event event) {
        if (event instanceof EvidenceEvent.CpuWait wait) {
            add(wait.lateNanos(), wait.waitNanos(), wait.lateNanos(), wait.waitNanos());
        }
    }

    public long waitNanos() {
        return waitNanos;
    }

    /** For the wait of one fire. */
    public Answer explainsOne(long nanos) {
        return answer(nanos, longestLateNanos, longestWaitNanos);
    }

    /** For the waits of many, added up. */
    public Answer explainsAll(long nanos) {
        return answer(nanos, lateNanos, waitNanos);
    }

    private static Answer answer(long nanos, long measuredNanos, long waitedNanos) {
        if (waitedNanos > 0 && waitedNanos >= nanos / 2) {
            return Answer.YES;
        }
        // What was not measured could all have been such a wait.
        return measuredNanos > 0 && waitedNanos + Math.max(0, nanos - measuredNanos) < nanos / 2
                ? Answer.NO
                : Answer.NOT_MEASURED;
    }

    private void add(long late, long waited, long longestLate, long longestWait) {
        lateNanos = Sums.add(lateNanos, late);
        waitNanos = Sums.add(waitNanos, waited);
        longestLateNanos = Math.max(longestLateNanos, longestLate);
        longestWaitNanos = Math.max(longestWaitNanos, longestWait);
    }
}
