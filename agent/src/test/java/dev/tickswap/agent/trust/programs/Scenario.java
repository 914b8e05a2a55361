package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One scheduler's short life under a planned fault, and a model of what the stock JDK could have made of it. A call that
 * throws the fault may or may not have had its effect. Nothing else may differ.
 */
abstract class Scenario {
    final String options;
    final FaultPoints fault;
    final List<Note> notes = new ArrayList<>();
    private final AtomicInteger starts = new AtomicInteger();

    Scenario(String options, FaultPoints fault) {
        this.options = options;
        this.fault = fault;
    }

    abstract void play() throws Exception;

    long now() {
        return System.nanoTime();
    }

    final Note schedule(ScheduledExecutorService pool, long delayNanos) throws Exception {
        Note note = new Note(delayNanos >= TimeUnit.HOURS.toNanos(1), 1);
        note.schedule(delayNanos, () -> note.handle = pool.schedule(note, delayNanos, TimeUnit.NANOSECONDS));
        return note;
    }

    interface Call {
        void run() throws Exception;
    }

    /** What is known of one task. Times are by {@link #now}. */
    final class Note implements Runnable {
        final CountDownLatch ran;
        final AtomicInteger runs = new AtomicInteger();
        final boolean far;
        final boolean periodic;
        Object handle;
        long earliest;
        long latest;
        boolean accepted;
        /** A cancel was begun. */
        boolean doubtful;
        /** A cancel returned true. */
        boolean cancelled;

        volatile long startedAt;
        volatile int startNumber;

        Note(boolean far, int runsWanted) {
            this.far = far;
            this.periodic = runsWanted > 1;
            this.ran = new CountDownLatch(runsWanted);
            notes.add(this);
        }

        @Override
        public void run() {
            if (runs.incrementAndGet() == 1) {
                startedAt = now();
                startNumber = starts.incrementAndGet();
            }
            ran.countDown();
        }

        void schedule(long delay, Call call) throws Exception {
            earliest = now() + delay;
            accepted = attempt(call);
            latest = now() + delay;
        }

        boolean isLive() {
            return accepted && !doubtful;
        }
    }

    /** Returns false if the call threw the fault. */
    final boolean attempt(Call call) throws Exception {
        boolean struckBefore = fault.hasStruck();
        try {
            call.run();
            return true;
        } catch (StackOverflowError | OutOfMemoryError e) {
            check(
                    !struckBefore && fault.hasStruck(),
                    "only the call that is struck throws, not " + List.of(e.getStackTrace()));
            return false;
        }
    }

    final void awaitRuns() throws InterruptedException {
        for (Note note : notes) {
            if (note.isLive() && !note.far) {
                Checks.await(note.ran, "an accepted task runs");
            }
        }
    }

    /** Needs the tasks so far to have been run by one thread. */
    final void checkOrder() {
        for (Note first : notes) {
            for (Note second : notes) {
                boolean both = first.startNumber != 0 && second.startNumber > first.startNumber && second.accepted;
                check(!both || second.latest >= first.earliest, "tasks start in the order of their deadlines");
            }
        }
    }

    final void checkRuns() {
        for (Note note : notes) {
            int runs = note.runs.get();
            check(note.periodic || runs <= 1, "no task runs twice");
            check(runs == 0 || note.startedAt >= note.earliest, "no task runs early");
        }
    }
}
