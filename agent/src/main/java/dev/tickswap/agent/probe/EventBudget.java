package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Sample;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;

/*
 * A budget of adds, fires and cancels that some schedulers share.
 *
 * Each event that is written takes one credit. Credit grows with time, up to two seconds' worth, so that a short burst
 * is recorded whole. Once it is gone, two things thin the events:
 *
 * - At once, each TimerStream that goes on writing doubles its own weight again and again. If there are so many streams
 *   that this is too slow, a floor under all weights doubles too.
 * - Each second, rebalance sets every weight anew from the exact totals. The quiet streams keep all their events, and
 *   the busy ones share what is left equally.
 *
 * A timer that is left out touches nothing here but a plain read of the floor. Races cost a few events more or fewer,
 * and never bias a figure, because each event carries the weight by which it was picked.
 */
final class EventBudget {
    private static final long SECOND = 1_000_000_000;
    private static final int BURST_SECONDS = 2;
    private static final int DEBT_PER_FLOOR_STEP = 1_024;

    /** A sample gets this share of the budget. That leaves room for a rate that rises, and for the other events. */
    private static final double SAMPLE_SHARE = 0.6;

    final Allowance calls = new Allowance(this, 700, 1 << 10);
    final Allowance cascades = new Allowance(this, 400, 1 << 20);
    final Allowance failures = new Allowance(this, 200, 1 << 20);
    final OutsideSample outsideSample = new OutsideSample(50);

    /** The least weight of any stream that may be thinned. */
    int floor = 1;

    private final LongSupplier clock;
    private final AtomicInteger credit;
    private volatile int perSecond;
    private long creditedNanos;
    private long balancedNanos;
    private int unpaid;
    private boolean overdrawn;
    private boolean thinning;

    EventBudget(int perSecond, LongSupplier clock) {
        this.perSecond = perSecond;
        this.clock = clock;
        this.credit = new AtomicInteger(BURST_SECONDS * perSecond);
        this.creditedNanos = clock.getAsLong();
        this.balancedNanos = creditedNanos;
    }

    int perSecond() {
        return perSecond;
    }

    boolean isThinning() {
        return thinning || overdrawn;
    }

    void setPerSecond(int events) {
        perSecond = events;
        if (events == 0 || floor == Sample.NONE) {
            floor = events == 0 ? Sample.NONE : 1;
        }
        if (credit.get() > BURST_SECONDS * events) {
            credit.set(BURST_SECONDS * events);
        }
    }

    /** Pays for one event. Returns false if there was no credit for it. */
    boolean spend() {
        if (credit.decrementAndGet() >= 0) {
            return true;
        }
        int left = addCredit(clock.getAsLong());
        if (left >= 0) {
            return true;
        }
        overdrawn = true;
        if (++unpaid % DEBT_PER_FLOOR_STEP == 0 && floor < Sample.NONE / 2) {
            floor *= 2;
        }
        return false;
    }

    /** Sets every stream's weight from its rate since the last call. Call it about once a second. */
    synchronized void rebalance(Collection<Sampling> schedulers) {
        long nowNanos = clock.getAsLong();
        if (nowNanos - balancedNanos < SECOND / 2) {
            return;
        }
        double seconds = (double) (nowNanos - balancedNanos) / SECOND;
        balancedNanos = nowNanos;
        List<TimerStream> busy = new ArrayList<>();
        double total = 0;

        for (Sampling scheduler : schedulers) {
            total += scheduler.measure(seconds, busy);
        }

        thinning = (thinning || overdrawn) && total > perSecond;
        overdrawn = false;
        unpaid = 0;
        floor = perSecond == 0 ? Sample.NONE : 1;
        busy.sort(Comparator.comparingDouble(TimerStream::rate));
        double left = SAMPLE_SHARE * perSecond;
        for (int index = 0; index < busy.size(); index++) {
            TimerStream stream = busy.get(index);
            int weight = thinning ? weightFor(stream.rate(), left / (busy.size() - index)) : 1;
            stream.setLevel(weight);
            left -= Math.min(stream.rate(), left / (busy.size() - index));
        }
        calls.relax(seconds);
        cascades.relax(seconds);
        failures.relax(seconds);
    }

    /** The least power of two that brings {@code rate} down to {@code allowed}. */
    static int weightFor(double rate, double allowed) {
        int weight = 1;
        while (rate > allowed * weight && weight < Sample.NONE / 2) {
            weight *= 2;
        }
        return weight;
    }

    /** Returns the credit, after adding what time has brought. A debt is forgiven past one second's worth. */
    private int addCredit(long nowNanos) {
        int rate = perSecond;
        long earned = (long) ((double) (nowNanos - creditedNanos) * rate / SECOND);
        int left = credit.get();
        if (earned > 0) {
            creditedNanos = nowNanos;
            left = (int) Math.min((long) BURST_SECONDS * rate, Math.max(left, -rate) + earned);
            credit.set(left);
        }
        return left;
    }
}
