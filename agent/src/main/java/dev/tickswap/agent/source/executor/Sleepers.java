package dev.tickswap.agent.source.executor;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/*
 * The workers that wait on one swapped queue. As in the JDK, one leader sleeps until there is work and the rest sleep until
 * roused. The JDK signals when a new task is the first in the queue. A wheel cannot tell that cheaply, so here a task rouses
 * a worker when it needs one before any is due to look anyway.
 *
 * Invariant: while "planned" is true, some worker will look at the queue by plannedNanos, or none is asleep.
 *
 * A roused worker stays listed until it comes back itself, so a wake-up that a throwable cut short can be sent again. Only
 * one follower is roused at a time: it rouses the next when it leaves with a task. Every method needs the queue's lock; the
 * caller unparks the thread that it is given after releasing that.
 */
final class Sleepers {
    /** Anyone may clear these two without the lock, which only costs a wake-up. */
    volatile boolean planned;

    volatile @Nullable Thread rousedFollower;

    long plannedNanos;
    /** Tells a leader that spins without the lock to look again. */
    volatile boolean leaderRoused;

    private @Nullable Thread leader;
    /** The follower that slept last, whose caches are warmest. */
    private @Nullable Follower newest;
    /** Places that have been left, linked by {@code older}, so that a worker can sleep on a full heap. */
    private @Nullable Follower spare = new Follower(new Follower(null));

    /** A place in the list of followers, which its thread leaves in constant time. */
    static final class Follower {
        private @Nullable Thread thread;
        private @Nullable Follower older;
        private @Nullable Follower newer;

        private Follower(@Nullable Follower older) {
            this.older = older;
        }
    }

    boolean hasLeader() {
        return leader != null;
    }

    void lead(Thread self, long untilNanos) {
        leader = self;
        leaderRoused = false;
        plannedNanos = untilNanos;
        planned = true;
    }

    /** Returns what {@link #wokeUp} needs. If it throws, the thread is not listed. */
    Follower follow(Thread self) {
        planned &= leader != null;
        Follower place = spare == null ? new Follower(null) : spare;
        spare = place.older;
        place.thread = self;
        place.older = newest;
        place.newer = null;
        if (newest != null) {
            newest.newer = place;
        }
        newest = place;
        return place;
    }

    /** A worker is awake again, for whatever reason. {@code place} is null unless it followed. */
    void wokeUp(Thread self, @Nullable Follower place) {
        if (leader == self) {
            leader = null;
        }
        if (rousedFollower == self) {
            rousedFollower = null;
        }
        if (place == null) {
            return;
        }
        if (place.older != null) {
            place.older.newer = place.newer;
        }
        if (place.newer == null) {
            newest = place.older;
        } else {
            place.newer.older = place.older;
        }
        place.thread = null;
        place.older = spare;
        spare = place;
    }

    /** A new task needs a worker at this time. Returns the thread to unpark, if any. */
    @Nullable
    Thread neededAt(long wakeNanos) {
        if (planned && wakeNanos - plannedNanos >= 0) {
            return null;
        }
        Thread sleeper = leader == null ? rouseFollower() : leader;
        leaderRoused = true;
        plannedNanos = wakeNanos;
        planned = true;
        return sleeper;
    }

    /** A worker stops looking after the queue, so another must. Returns the thread to unpark, if any. */
    @Nullable
    Thread leave(boolean empty) {
        if (leader != null) {
            return null;
        } else if (empty) {
            planned = false;
            return null;
        }
        return rouseFollower();
    }

    /** Unparks every worker, with the lock held. */
    void rouseAll() {
        leaderRoused = true;
        LockSupport.unpark(leader);
        for (Follower each = newest; each != null; each = each.older) {
            LockSupport.unpark(each.thread);
        }
    }

    private @Nullable Thread rouseFollower() {
        if (rousedFollower != null || newest == null) {
            return null;
        }
        Thread follower = newest.thread;
        rousedFollower = follower;
        return follower;
    }
}
