package dev.tickswap.analyzer.replay;

import dev.tickswap.core.engine.TimerAccess;

/**
 * One stay in a queue: a one-shot, or one period of a periodic task. An engine reaches its deadline through a pointer,
 * as it does a real task's, so a deep queue misses the processor's cache here too.
 */
final class ReplayTimer {
    static final long NEVER = Long.MAX_VALUE;

    static final TimerAccess<ReplayTimer> ACCESS = new TimerAccess<>() {
        @Override
        public long deadline(ReplayTimer timer) {
            return timer.deadline;
        }

        @Override
        public long sequence(ReplayTimer timer) {
            return timer.sequence;
        }

        @Override
        public int position(ReplayTimer timer) {
            return timer.position;
        }

        @Override
        public void setPosition(ReplayTimer timer, int position) {
            timer.position = position;
        }
    };

    final long addTime;
    final long deadline;
    /** {@link #NEVER}, or from {@link #addTime} up to the deadline. */
    final long cancelTime;
    /** Whether it stays queued after its cancel, under {@code cancel=keep}. */
    final boolean retained;

    final int sequence;
    int position = TimerAccess.NOT_QUEUED;

    ReplayTimer(long addTime, long deadline, long cancelTime, boolean retained, int sequence) {
        this.addTime = addTime;
        this.deadline = deadline;
        this.cancelTime = cancelTime;
        this.retained = retained;
        this.sequence = sequence;
    }

    boolean isCancelled() {
        return cancelTime != NEVER;
    }
}
