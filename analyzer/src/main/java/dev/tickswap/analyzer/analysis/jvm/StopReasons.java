package dev.tickswap.analyzer.analysis.jvm;

import dev.tickswap.analyzer.analysis.Observer;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.EvidenceEvent.Stall.Reason;
import java.util.EnumMap;
import java.util.Map;

/** The time in which the process stood still, for those reasons that are known. */
public final class StopReasons implements Observer {
    private final Map<Reason, Long> stalledNanos = new EnumMap<>(Reason.class);
    private long ownEditsNanos;
    private long longestOwnEditNanos;
    private long editingUntilNanos;

    @Override
    public void see(Event event) {
        if (event instanceof EvidenceEvent.Stall stall) {
            stalledNanos.merge(stall.reason(), stall.durationNanos(), Long::sum);
        } else if (event instanceof Event.OwnEdit edit) {
            editingUntilNanos = Math.max(editingUntilNanos, edit.timeNanos() + edit.durationNanos());
        } else if (event instanceof Event.Pause pause
                && pause.name().equals("RedefineClasses")
                && pause.timeNanos() < editingUntilNanos) {
            longestOwnEditNanos = Math.max(longestOwnEditNanos, pause.durationNanos());
            ownEditsNanos += pause.durationNanos();
        }
    }

    public long stalledNanos(Reason reason) {
        return stalledNanos.getOrDefault(reason, 0L);
    }

    /** Whether the longest of these pauses was for one of the agent's edits. */
    public boolean isOwnEdit(Pauses pauses) {
        return longestOwnEditNanos > 0 && longestOwnEditNanos >= pauses.longestNanos();
    }

    /** The pauses in which the agent edited classes. */
    public long ownEditsNanos() {
        return ownEditsNanos;
    }
}
