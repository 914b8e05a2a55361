package dev.tickswap.agent.scheduler;

import dev.tickswap.agent.internals.HeapRoom;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.core.event.State;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every executor and {@code Timer} that has our state in it, and the steps of a detach. The registry will not do, as it
 * forgets those that have ended, which the application may still hold and even use.
 */
public final class AllSchedulers {
    private static final WeakIdentityMap<Boolean> ALL = new WeakIdentityMap<>();
    private static volatile boolean leaving;
    private static volatile boolean unhooked;

    /** How many schedulers were not on the JDK's queue, and the tasks that they had. */
    public record HandedBack(int schedulers, long tasks) {}

    private AllSchedulers() {}

    /** Moves each to the JDK's queue, and keeps it there. Returns null if the heap was too full for one; swaps then work on. */
    public static @Nullable HandedBack handBack() {
        int schedulers = 0;
        long tasks = 0;
        boolean done = false;
        leaving = true;
        try {
            for (Scheduler<?> scheduler : all()) {
                if (scheduler.store != null || scheduler.removesCancelled) {
                    schedulers += scheduler.state() == State.RUNNING ? 1 : 0;
                    tasks += scheduler.depth();
                    scheduler.migrate(scheduler.settings());
                }
                if (scheduler.store != null) {
                    return null;
                }
            }
            done = true;
        } finally {
            leaving = done;
        }
        return new HandedBack(schedulers, tasks);
    }

    /** The heap that {@link #handBack} would take. */
    public static long bytesToHandBack() {
        long bytes = 0;
        for (Scheduler<?> scheduler : all()) {
            bytes += scheduler.store == null
                    ? 0
                    : HeapRoom.bytesToMove(
                            scheduler.depth(), scheduler.settings().stock());
        }
        return bytes;
    }

    /** Call it after {@link #handBack}, once no hook adopts a scheduler. Returns what to run when the classes are restored. */
    public static Runnable unhook() {
        unhooked = true;
        List<Scheduler<?>> all = all();
        all.forEach(AllSchedulers::leave);
        return () -> all.forEach(Scheduler::restartWaits);
    }

    static boolean areLeaving() {
        return leaving;
    }

    static void add(Scheduler<?> scheduler) {
        ALL.putIfAbsent(scheduler, true);
        // Either the detach finds this scheduler in the table, or we see its flag.
        if (unhooked) {
            leave(scheduler);
        }
    }

    /** A scheduler that was made during the detach may still have an engine, with few tasks. */
    private static void leave(Scheduler<?> scheduler) {
        while (scheduler.store != null) {
            scheduler.migrate(scheduler.settings());
        }
        scheduler.unhook();
    }

    private static List<Scheduler<?>> all() {
        return ALL.keys().stream().<Scheduler<?>>map(key -> (Scheduler<?>) key).toList();
    }
}
