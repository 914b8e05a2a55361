package dev.tickswap.analyzer.agentless;

/** One thread's recorded waits for work. */
final class Waits {
    private long count;
    private long totalNanos;
    private double squares;
    private long timedNanos;
    private double timedSquares;
    private Spans overslept = Spans.NONE;

    /** Unless it is {@code reported}, it only tells what is usual. */
    void add(ThreadEvent.Blocked wait, boolean reported) {
        long nanos = wait.durationNanos();
        count++;
        totalNanos += nanos;
        squares += (double) nanos * nanos;
        if (wait.timeoutNanos() != ThreadEvent.NONE) {
            timedNanos += nanos;
            timedSquares += (double) nanos * nanos;
            if (reported && nanos >= wait.timeoutNanos()) {
                overslept = overslept.plus(Spans.of(wait.timeNanos(), wait.endNanos(), nanos - wait.timeoutNanos()));
            }
        }
    }

    long count() {
        return count;
    }

    long meanNanos() {
        return totalNanos / Math.max(1, count);
    }

    long totalNanos() {
        return totalNanos;
    }

    /** In a pool, one thread waits for the next deadline, and the others wait without a timeout. */
    long totalNanos(boolean timedOnly) {
        return timedOnly ? timedNanos : totalNanos;
    }

    /** The sum of the squares of the waits. Divided by their total, it is the length of the wait at a random moment. */
    double squares(boolean timedOnly) {
        return timedOnly ? timedSquares : squares;
    }

    /** By how much the waits that ran out exceeded their timeouts. */
    Spans overslept() {
        return overslept;
    }
}
