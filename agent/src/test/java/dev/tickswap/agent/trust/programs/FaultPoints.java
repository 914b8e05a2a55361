package dev.tickswap.agent.trust.programs;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Stream;

/** One planned fault. It applies to the thread that arms it, and to the threads which that one starts. */
public final class FaultPoints {
    private static final InheritableThreadLocal<FaultPoints> ARMED = new InheritableThreadLocal<>();

    private final int point;
    private final AtomicInteger visitsLeft;
    private final Error fault;
    private final AtomicIntegerArray census;

    /** Throws the fault at a point's nth visit. */
    public FaultPoints(int point, int visit, Error fault) {
        this.point = point;
        this.visitsLeft = new AtomicInteger(visit);
        this.fault = fault;
        this.census = null;
    }

    /** Throws nothing, and counts the visits to each point. */
    public FaultPoints(AtomicIntegerArray census) {
        this.point = -1;
        this.visitsLeft = new AtomicInteger(1);
        this.fault = null;
        this.census = census;
    }

    public static void reach(int point) {
        FaultPoints plan = ARMED.get();
        if (plan != null && plan.census != null) {
            plan.census.incrementAndGet(point);
        } else if (plan != null && plan.point == point && plan.visitsLeft.decrementAndGet() == 0) {
            throw (Error) plan.fault.fillInStackTrace();
        }
    }

    public void arm() {
        ARMED.set(this);
    }

    public static void disarm() {
        ARMED.remove();
    }

    /** The callers of the point that was struck. */
    public String where() {
        return fault == null
                ? "no fault"
                : Stream.of(fault.getStackTrace())
                        .skip(1)
                        .limit(10)
                        .map(StackTraceElement::getMethodName)
                        .toList()
                        .toString();
    }

    public boolean hasStruck() {
        return visitsLeft.get() <= 0;
    }
}
