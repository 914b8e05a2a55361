package dev.tickswap.analyzer.replay;

/**
 * What replay keeps of one event of a timer. Times are nanoseconds since the epoch.
 *
 * @param deadlineNanos of the wait that this step begins or ends; unused for a cancel
 */
record Step(SchedulerLog log, Kind kind, long timerId, long timeNanos, long deadlineNanos) {
    /** How many steps this one stands for. */
    int weight() {
        return log.sampleAt(timeNanos);
    }

    /** Steps of one timer at one instant happen in this order. */
    enum Kind {
        ADD,
        FIRE,
        /** A periodic task goes back in the queue after a run. */
        REARM,
        CANCEL,
        /** A cancel that left the task in the queue. */
        CANCEL_RETAINED
    }
}
