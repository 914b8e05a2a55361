package dev.tickswap.agent.source.executor;

import java.util.Arrays;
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
    private @Nullable Thread[] followers = new Thread[2];
    private int followerCount;

    boolean hasLeader() {
        return leader != null;
    }

    void lead(Thread self, long untilNanos) {
        leader = self;
        leaderRoused = false;
        plannedNanos = untilNanos;
        planned = true;
    }

    void follow(Thread self) {
        planned &= leader != null;
        if (followerCount == followers.length) {
            followers = Arrays.copyOf(followers, followerCount * 2);
        }
        followers[followerCount++] = self;
    }

    /** A worker is awake again, for whatever reason. */
    void wokeUp(Thread self) {
        if (leader == self) {
            leader = null;
            return;
        }
        if (rousedFollower == self) {
            rousedFollower = null;
        }
        for (int index = followerCount - 1; index >= 0; index--) {
            if (followers[index] == self) {
                followers[index] = followers[--followerCount];
                followers[followerCount] = null;
                return;
            }
        }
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
        return followerCount == 0 ? null : rouseFollower();
    }

    /** Unparks every worker, with the lock held. */
    void rouseAll() {
        leaderRoused = true;
        LockSupport.unpark(leader);
        for (int index = 0; index < followerCount; index++) {
            LockSupport.unpark(followers[index]);
        }
    }

    /** The one that slept last, whose caches are warmest. */
    private @Nullable Thread rouseFollower() {
        if (rousedFollower != null || followerCount == 0) {
            return null;
        }
        Thread follower = followers[followerCount - 1];
        rousedFollower = follower;
        return follower;
    }
}
