package dev.tickswap.agent.source.executor;

/*
 * Decides by trial whether a contended pool uses its intake. Threads that do nothing but call the pool get more done one at
 * a time, with the rest parked in line, and threads with other work get more done side by side. Where that turns depends on
 * the machine and the engine, so both ways are measured.
 *
 * Now and then one window of the usual way is set against one of the other. Each trial that it loses doubles the time until the next, and each that
 * it wins shortens that, so one lucky window changes nothing. Needs the queue's lock.
 */
final class IntakeTrials {
    static final long WINDOW_NANOS = 2_000_000;

    private static final int MIN_WINDOWS = 2;
    private static final int MAX_WINDOWS = 256;
    /** At about equal speed the line is better, as it leaves cores free. */
    private static final double INTAKE_WEIGHT = 0.9;

    /** Adds and cancels since the present stretch began, which their callers count here. */
    long calls;

    private boolean usesIntake = true;
    private Phase phase = Phase.STAYING;
    private int windows = MIN_WINDOWS;
    private long sinceNanos;
    private double usualRate;

    private enum Phase {
        STAYING,
        MEASURING_USUAL,
        /** Threads take a moment to get in line, or out of it. */
        CHANGING,
        MEASURING_OTHER
    }

    IntakeTrials(long nowNanos) {
        sinceNanos = nowNanos;
    }

    boolean wantsIntake(long nowNanos) {
        long elapsedNanos = nowNanos - sinceNanos;
        if (elapsedNanos >= (phase == Phase.STAYING ? windows : 1) * WINDOW_NANOS) {
            phase = next(elapsedNanos);
            sinceNanos = nowNanos;
            calls = 0;
        }
        return usesIntake == (phase == Phase.STAYING || phase == Phase.MEASURING_USUAL);
    }

    private Phase next(long elapsedNanos) {
        double rate = (double) calls / elapsedNanos;
        if (phase == Phase.STAYING) {
            return Phase.MEASURING_USUAL;
        } else if (elapsedNanos > 2 * WINDOW_NANOS) {
            // The callers have paused, so the window says nothing of their speed.
            return Phase.STAYING;
        } else if (phase == Phase.MEASURING_USUAL) {
            usualRate = usesIntake ? rate * INTAKE_WEIGHT : rate / INTAKE_WEIGHT;
            return Phase.CHANGING;
        } else if (phase == Phase.CHANGING) {
            return Phase.MEASURING_OTHER;
        }
        if (rate <= usualRate) {
            windows = Math.min(windows * 2, MAX_WINDOWS);
        } else if (windows > MIN_WINDOWS) {
            windows = Math.max(windows / 4, MIN_WINDOWS);
        } else {
            usesIntake = !usesIntake;
        }
        return Phase.STAYING;
    }
}
