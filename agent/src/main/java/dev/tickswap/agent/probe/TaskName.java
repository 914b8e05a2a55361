package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Event;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What events call a task. There is one per class or method, and it holds neither. */
public final class TaskName {
    static final TaskName UNKNOWN = new TaskName("unknown", CodeOrigin.AGENT);

    static final TaskName OTHER_WORK = new TaskName(Event.OTHER_WORK, CodeOrigin.AGENT);

    private final String text;
    private final CodeOrigin origin;
    private final Map<String, TaskName> byCarrier = new ConcurrentHashMap<>();
    private boolean sited;

    /** Whether it was ever scheduled with a delay while something recorded. */
    boolean hadDelay;
    /** Its class may be a library's that is not listed as one. */
    boolean dependency;

    /** Its class is there to call the application back, and so says little about one timer. */
    boolean carries;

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

    /** This code, as one that a framework's timer feeds: {@code App.poll (via FluxInterval)}. */
    TaskName via(TaskName carrier) {
        TaskName known = byCarrier.get(carrier.text);
        if (known != null) {
            return known;
        }
        String outermost = carrier.text.split("[$ ]", 2)[0];
        String simple = outermost.substring(outermost.lastIndexOf('.') + 1);
        TaskName fresh = new TaskName(text + " (via " + simple + ")", origin);
        fresh.dependency = dependency;
        known = byCarrier.putIfAbsent(carrier.text, fresh);
        return known == null ? fresh : known;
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
