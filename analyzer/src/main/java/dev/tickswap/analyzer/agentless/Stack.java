package dev.tickswap.analyzer.agentless;

import dev.tickswap.analyzer.text.Names;
import dev.tickswap.core.code.Libraries;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What a stack says about a scheduler's thread.
 *
 * @param kind {@code executor} or {@code timer}; empty if no frame is a scheduler's, as in a stack that JFR cut off
 * @param task where the scheduler hands over to the application; empty while the thread is in the scheduler's own code
 * @param place the application's innermost frame, with its line
 * @param repeats the task may be periodic
 * @param frames innermost first
 */
record Stack(String kind, String task, String place, boolean repeats, boolean cutOff, List<String> frames) {
    static final String EXECUTOR = "executor";
    static final String TIMER = "timer";

    private static final int MAX_FRAMES = 48;
    private static final String POOL = "java.util.concurrent.ScheduledThreadPoolExecutor";
    private static final String POOL_LOOP = "java.util.concurrent.ThreadPoolExecutor.runWorker";
    private static final String TIMER_LOOP = "java.util.TimerThread.mainLoop";
    private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com\\.sun)\\.");
    private static final Pattern GENERATED =
            Pattern.compile("\\$\\$|^java\\.lang\\.invoke\\.|^jdk\\.internal\\.reflect\\.");
    /** What a scheduler calls between its loop and a task, or while it has none. */
    private static final Pattern OWN_CODE = Pattern.compile("java\\.util\\.(TaskQueue|concurrent\\."
            + "(FutureTask|Executors|ThreadPoolExecutor|ScheduledThreadPoolExecutor|locks))|java\\.lang\\.Object\\.wait"
            + "|java\\.lang\\.System\\.");

    /** Takes frames as {@code com.example.Foo.bar:12}, innermost first. */
    static Stack of(List<String> whole, boolean cutOff) {
        List<String> frames =
                whole.stream().filter(frame -> !GENERATED.matcher(frame).find()).toList();
        List<String> inside = frames.stream()
                .takeWhile(frame -> !frame.startsWith(POOL_LOOP) && !frame.startsWith(TIMER_LOOP))
                .toList();
        String loop = inside.size() < frames.size() ? frames.get(inside.size()) : "";
        String kind = loop.startsWith(TIMER_LOOP) ? TIMER : runsForPool(inside, loop) ? EXECUTOR : "";
        List<String> code = mostTelling(inside);
        boolean fetching = any(inside, "java.util.concurrent.ThreadPoolExecutor.getTask");
        // Without its outer frames, only the inner end of a stack is the same from one event to the next.
        String entry = code.isEmpty() || fetching ? "" : code.get(loop.isEmpty() ? 0 : code.size() - 1);
        return new Stack(
                kind,
                entry.replaceFirst("(\\.run|\\.call)?(:\\d+)?$", ""),
                code.isEmpty() ? "" : code.get(0),
                !any(inside, "java.util.concurrent.FutureTask.run:"),
                cutOff && loop.isEmpty(),
                List.copyOf(frames.subList(0, Math.min(MAX_FRAMES, frames.size()))));
    }

    /** A plain pool's task that calls a scheduled pool has that pool's frames too, but further in. */
    private static boolean runsForPool(List<String> inside, String loop) {
        return !loop.isEmpty()
                && (any(inside, POOL + "$ScheduledFutureTask.run")
                        || any(inside, POOL + "$DelayedWorkQueue.take")
                        || any(inside, POOL + "$DelayedWorkQueue.poll"));
    }

    /** The application's frames; without any, a library's; without those, what the JDK ran as a task. */
    private static List<String> mostTelling(List<String> frames) {
        Predicate<String> jdk = frame -> JDK.matcher(frame).lookingAt();
        for (Predicate<String> other : List.of(jdk.or(Libraries::contains), jdk)) {
            List<String> kept = frames.stream().filter(other.negate()).toList();
            if (!kept.isEmpty()) {
                return kept;
            }
        }
        return frames.stream()
                .filter(frame ->
                        frame.startsWith("java.") && !OWN_CODE.matcher(frame).lookingAt())
                .toList();
    }

    private static boolean any(List<String> frames, String prefix) {
        return frames.stream().anyMatch(frame -> frame.startsWith(prefix));
    }

    boolean inTask() {
        return !task.isEmpty();
    }

    /** Of the stack that started a thread: the kind of scheduler that the new thread works for, or empty. */
    String kindStarted() {
        List<String> callers = frames.stream()
                .takeWhile(frame -> JDK.matcher(frame).lookingAt())
                .toList();
        if (any(callers, "java.util.Timer.<init>")) {
            return TIMER;
        }
        return any(callers, POOL + ".delayedExecute") || any(callers, POOL + ".reExecutePeriodic") ? EXECUTOR : "";
    }

    /** Whether the innermost caller of a lock is a pool's queue. */
    boolean locksQueue() {
        return frames.stream()
                .dropWhile(
                        frame -> frame.startsWith("jdk.internal.") || frame.startsWith("java.util.concurrent.locks."))
                .limit(1)
                .anyMatch(frame -> frame.startsWith(POOL + "$DelayedWorkQueue."));
    }

    /** A sentence, after a space. */
    String whereabouts(String activity) {
        return " Its thread was " + activity + " at " + Names.brief(place) + "."
                + (cutOff ? " JFR cut off the outer frames, so the task is named by an inner one." : "");
    }
}
