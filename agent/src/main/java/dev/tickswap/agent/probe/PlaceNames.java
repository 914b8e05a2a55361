package dev.tickswap.agent.probe;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Names a framework's periodic task after the place that scheduled it, where it holds none of the application's code. That
 * takes a walk of the stack, which is too slow for one-shots, and is done {@value #WALKS_A_SECOND} times a second at most.
 */
final class PlaceNames {
    private static final int WALKS_A_SECOND = 100;
    private static final int MAX_PLACES = 1_024;

    private static final Map<String, TaskName> BY_PLACE = new ConcurrentHashMap<>();
    private static final WeakIdentityMap<TaskName> BY_TASK = new WeakIdentityMap<>();

    // Written without a lock: a race costs a walk more or less.
    private static long second;
    private static int walks;

    private PlaceNames() {}

    static @Nullable TaskName of(Object work) {
        return BY_TASK.get(work);
    }

    /** On the thread that is scheduling the task. */
    static TaskName give(Object work, TaskName carrier) {
        long now = System.nanoTime() / 1_000_000_000;
        walks = now == second ? walks + 1 : 1;
        second = now;
        Site site = walks > WALKS_A_SECOND || BY_PLACE.size() >= MAX_PLACES ? Site.UNKNOWN : CallSites.ownCaller();
        if (!site.isKnown()) {
            return carrier;
        }
        TaskName fresh = new TaskName(site.text(), CodeOrigin.APPLICATION).via(carrier);
        TaskName known = BY_PLACE.putIfAbsent(fresh.text(), fresh);

        return BY_TASK.putIfAbsent(work, known == null ? fresh : known);
    }
}
