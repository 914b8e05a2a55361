package dev.tickswap.agent.source.quartz;

import dev.tickswap.agent.source.library.LibraryField;
import java.util.ConcurrentModificationException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads Quartz's {@code RAMJobStore}, which keeps each trigger in a wrapper with its state. */
final class MemoryStore {
    private static final LibraryField TRIGGERS = LibraryField.ofObject("triggersByKey");
    private static final LibraryField JOBS = LibraryField.ofObject("jobsByKey");
    private static final LibraryField LOCK = LibraryField.ofObject("lock");
    private static final LibraryField TRIGGER = LibraryField.ofObject("trigger");
    private static final LibraryField STATE = LibraryField.ofInt("state");
    private static final LibraryField JOB = LibraryField.ofObject("jobDetail");
    private static final int WAITING = 0;
    private static final int ACQUIRED = 1;
    private static final int COMPLETE = 3;
    private static final int BLOCKED = 5;
    private static final int ERROR = 7;

    private MemoryStore() {}

    static boolean is(Object store) {
        return TRIGGERS.isIn(store) && JOBS.isIn(store);
    }

    static int size(Object store) {
        return ((Map<?, ?>) TRIGGERS.read(store)).size();
    }

    /** Takes no lock, as Quartz holds it while the application's listeners run. Some may be null, or all missing. */
    static @Nullable Object[] wrappers(Object store) {
        try {
            return ((Map<?, ?>) TRIGGERS.read(store)).values().toArray();
        } catch (ConcurrentModificationException | ArrayIndexOutOfBoundsException e) {
            return new Object[0];
        }
    }

    static Object triggerIn(Object wrapper) {
        return TRIGGER.read(wrapper);
    }

    static boolean hasRunsLeft(Object wrapper) {
        return STATE.readInt(wrapper) != COMPLETE && Triggers.nextRun(triggerIn(wrapper)) != null;
    }

    /** Whether it is neither paused, nor waiting for its own job to end, nor in error. */
    static boolean isReady(Object wrapper) {
        int state = STATE.readInt(wrapper);
        return state == WAITING || state == ACQUIRED;
    }

    static boolean isInError(Object wrapper) {
        return STATE.readInt(wrapper) == ERROR;
    }

    /** Whether it waits for a run of its own job to end. */
    static boolean isBlocked(Object wrapper) {
        return STATE.readInt(wrapper) == BLOCKED;
    }

    /** For a thread that holds the store's lock, or is about to take it. */
    static @Nullable Object jobClassUnderLock(Object store, Object trigger) {
        synchronized (LOCK.read(store)) {
            return jobClass(store, trigger);
        }
    }

    /** Null if the job is not there or, without the lock, is missed. */
    static @Nullable Object jobClass(Object store, Object trigger) {
        Object job = ((Map<?, ?>) JOBS.read(store)).get(Triggers.jobKey(trigger));
        return job == null ? null : Triggers.jobClass(JOB.read(job));
    }
}
