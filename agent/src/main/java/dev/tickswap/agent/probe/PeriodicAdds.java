package dev.tickswap.agent.probe;

import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * How often, and from where, one periodic task has been scheduled. The stack is walked for its first {@value #KEPT}
 * adds and then once a second, so a task that each connection schedules costs next to nothing.
 */
public final class PeriodicAdds {
    private static final int KEPT = 8;
    private static final int MAX_TASKS = 4_096;
    private static final long WALK_EVERY_NANOS = 1_000_000_000;
    private static final Map<String, PeriodicAdds> BY_TASK = new ConcurrentHashMap<>();

    private final AtomicLong count = new AtomicLong();
    /** Written without a lock: a race loses an origin, and each is immutable. */
    private final @Nullable Origin[] origins = new Origin[KEPT];

    private volatile long lastWalkNanos;
    private int walks;

    /**
     * Where one copy was scheduled.
     *
     * @param caller the application's frame that called the site; null if there is none
     * @param path a hash of the whole stack, which is the same for the turns of a loop
     * @param byTimer the run of another repeating task scheduled it
     */
    public record Origin(
            long schedulerId,
            long timerId,
            long atNanos,
            String site,
            @Nullable String caller,
            int path,
            boolean byTimer) {}

    private PeriodicAdds() {}

    /** Null if the task has not been scheduled since the agent was loaded. */
    public static @Nullable PeriodicAdds of(String task) {
        return BY_TASK.get(task);
    }

    public long count() {
        return count.get();
    }

    /** Of the first few copies, and of some of the latest. */
    public List<Origin> origins() {
        List<Origin> known = new ArrayList<>();
        for (Origin origin : origins) {
            if (origin != null) {
                known.add(origin);
            }
        }
        return known;
    }

    static void note(long schedulerId, long timerId, String task) {
        if (!BY_TASK.containsKey(task) && BY_TASK.size() < MAX_TASKS) {
            BY_TASK.putIfAbsent(task, new PeriodicAdds());
        }
        PeriodicAdds adds = BY_TASK.get(task);
        if (adds != null) {
            adds.add(schedulerId, timerId);
        }
    }

    private void add(long schedulerId, long timerId) {
        long now = System.nanoTime();
        long number = count.getAndIncrement();
        if (number < KEPT || now - lastWalkNanos >= WALK_EVERY_NANOS) {
            lastWalkNanos = now;
            int place = number < KEPT ? (int) number : KEPT / 2 + Math.floorMod(walks++, KEPT / 2);
            origins[place] = origin(schedulerId, timerId, now);
        }
    }

    private static Origin origin(long schedulerId, long timerId, long now) {
        List<StackFrame> frames = CallSites.frames(Object.class, true);
        String site = CallSites.creator(frames, Object.class).text();
        String caller = null;
        boolean pastSite = false;
        boolean byTimer = false;
        int path = 0;
        for (StackFrame frame : frames) {
            String method = frame.getMethodName();
            path = 31 * (31 * path + frame.getClassName().hashCode() + method.hashCode()) + frame.getByteCodeIndex();
            byTimer |= method.equals("runAndReset") || frame.getClassName().equals("java.util.TimerThread");
            if (caller == null && CodeOrigin.of(frame.getDeclaringClass()) == CodeOrigin.APPLICATION) {
                String text = Site.of(frame).text();
                caller = pastSite ? text : null;
                pastSite |= text.equals(site);
            }
        }
        return new Origin(schedulerId, timerId, now, site, caller, path, byTimer);
    }
}
