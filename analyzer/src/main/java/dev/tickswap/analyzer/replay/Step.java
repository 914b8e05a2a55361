package dev.tickswap.analyzer.replay;

/**
 * What replay keeps of one event of a timer. Times are nanoseconds since the epoch.
 *
 * @param deadlineNanos of the wait that this step begins or ends; unused for a cancel
 * @param ownWeight its event's; 0 before format 3
 */
record Step(SchedulerLog log, Kind kind, long timerId, long timeNanos, long deadlineNanos, int ownWeight) {
    /** How many steps this one stands for. */
    int weight() {
        return ownWeight > 0 ? ownWeight : log.sampleAt(timeNanos);
    }

    /** Steps of one timer at one instant happen in this order. */
    enum Kind {
        ADD,
        FIRE,
        /** A periodic task goes back in the queue after a run. */
        REARM,
        CANCEL,
        /** A cancel that left the task in the queue. */
        CANCEL_RETAINED,
        /** A periodic run that was picked by itself, with the wait before it. Its time is when that wait began. */
        LONE_RUN
    }
}
