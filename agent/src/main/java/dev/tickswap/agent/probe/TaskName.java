package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Event;

/** What events call a task. There is one per class or method, and it holds neither. */
public final class TaskName {
    static final TaskName UNKNOWN = new TaskName("unknown", CodeOrigin.AGENT);

    static final TaskName OTHER_WORK = new TaskName(Event.OTHER_WORK, CodeOrigin.AGENT);

    private final String text;
    private final CodeOrigin origin;
    private boolean sited;

    /** Whether it was ever scheduled with a delay while something recorded. */
    boolean hadDelay;

    TaskName(String text, CodeOrigin origin) {
        this.text = text;
        this.origin = origin;
    }

    public String text() {
        return text;
    }

    CodeOrigin origin() {
        return origin;
    }

    /** True the first time, and for any thread that races with that. */
    boolean claimSite() {
        if (sited) {
            return false;
        }
        sited = true;
        return true;
    }
}
