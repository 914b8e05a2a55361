package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A task for either API, which checks that it never runs early, twice, or after a timely cancel. It extends TimerTask so
 * that a Timer needs no adapter, and a recording names the workload's own class.
 */
abstract class Job extends TimerTask {
    private final Run run;
    private final AtomicLong runs = new AtomicLong();

    /** An executor's handle. A job can start before its schedule call has returned one. */
    private final CompletableFuture<Future<?>> future = new CompletableFuture<>();

    // Written before the job is queued, which publishes them.
    private long deadlineNanos;
    private long deadlineWallMillis;
    private boolean periodic;

    private volatile boolean cancelledInTime;

    Job(Run run) {
        this.run = run;
    }

    /** The work of one run. */
    abstract void fire();

    @Override
    public final void run() {
        long count = runs.incrementAndGet();
        run.check(count == 1 || periodic, "a one-shot task ran twice");
        run.check(count > 1 || mayBeDue(), "a task ran before its deadline");
        run.check(!cancelledInTime, "a task ran although it was cancelled before its deadline");
        fire();
    }

    /** Runs started so far. */
    final long runs() {
        return runs.get();
    }

    /** Cancels through whichever API holds the job. A run that has started goes on. */
    @Override
    public final boolean cancel() {
        boolean cancelled =
                run.api() == Api.TIMER ? super.cancel() : future.join().cancel(false);
        if (!mayBeDue()) {
            cancelledInTime = true;
        }
        return cancelled;
    }

    /** Called by the scheduler just before it queues the job. */
    final void expectAfter(long delayNanos, boolean periodic) {
        this.periodic = periodic;
        deadlineNanos = System.nanoTime() + delayNanos;
        if (run.api() == Api.TIMER) {
            deadlineWallMillis = System.currentTimeMillis() + NANOSECONDS.toMillis(delayNanos);
        }
    }

    final void queuedAs(Future<?> handle) {
        future.complete(handle);
    }

    private boolean mayBeDue() {
        long earlyNanos = deadlineNanos - System.nanoTime();
        if (run.api() == Api.EXECUTOR) {
            return earlyNanos <= 0;
        }
        // A Timer counts whole milliseconds of a clock that can step, so it is early only if both clocks say so.
        return earlyNanos <= MILLISECONDS.toNanos(1) || System.currentTimeMillis() >= deadlineWallMillis;
    }
}
