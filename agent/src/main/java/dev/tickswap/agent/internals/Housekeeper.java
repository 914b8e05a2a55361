package dev.tickswap.agent.internals;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The one thread that answers commands, ends leases and bounds recordings. It runs only while it has a chore, and it
 * survives any throwable. It is not a scheduled task, since that scheduler would be among the application's.
 */
public final class Housekeeper {
    /** What a chore returns when it needs no further turn. */
    public static final long DONE = -1;

    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** Replaced as a whole, so that a round allocates nothing. */
    private static volatile Chore[] chores = {};

    private static boolean running;

    /** Counts the calls of {@link #add}, so that a chore that is added again during its last turn stays. */
    private static volatile long additions;

    /** Work in short turns. A turn may come early, and one that throws is taken again. */
    public interface Chore {
        /** Returns the longest time until the next turn in nanoseconds, or {@link #DONE}. */
        long turn();
    }

    private Housekeeper() {}

    /** Gives the chore turns until it is done. It is never there twice. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock.
    public static synchronized void add(Chore chore) {
        additions++;
        if (!Arrays.asList(chores).contains(chore)) {
            Chore[] more = Arrays.copyOf(chores, chores.length + 1);
            more[chores.length] = chore;
            chores = more;
        }
        if (!running) {
            AgentThreads.create("tickswap-housekeeper", Housekeeper::run).start();
            running = true;
        }
    }

    private static void run() {
        while (hasWork()) {
            long napNanos = RETRY_NANOS;
            for (Chore chore : chores) {
                // An interrupt would close the channels that a chore uses.
                Thread.interrupted();
                try {
                    long seen = additions;
                    long nextNanos = chore.turn();
                    if (nextNanos == DONE) {
                        remove(chore, seen);
                    }
                    napNanos = Math.min(napNanos, nextNanos);
                } catch (Throwable e) {
                    // Most likely the heap is full for a moment.
                }
            }
            LockSupport.parkNanos(napNanos);
        }
    }

    private static synchronized boolean hasWork() {
        running = chores.length > 0;
        return running;
    }

    private static synchronized void remove(Chore done, long additionsSeen) {
        if (additions == additionsSeen) {
            chores = Arrays.stream(chores).filter(chore -> !chore.equals(done)).toArray(Chore[]::new);
        }
    }
}
