package dev.tickswap.agent.install;

import dev.tickswap.agent.internals.OtherProcess;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.config.SwapRequest;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A command's hold on the schedulers, and what to go back to when it ends. The {@link Swapper}'s lock guards it. */
final class Lease {
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final SwapRequest.Lease claim;
    private final OtherProcess owner;
    private final String scheduler;
    private final Options options;
    private final Map<Long, Settings> keptOnJdk;
    private long endNanos;

    Lease(SwapRequest.Lease claim, String scheduler, Options options, Map<Long, Settings> keptOnJdk) {
        this.claim = claim;
        this.owner = new OtherProcess(claim.ownerPid(), claim.ownerStartMillis());
        this.scheduler = scheduler;
        this.options = options;
        this.keptOnJdk = keptOnJdk;
        renew(claim.holdMillis());
    }

    /** Starts the thread that ends this lease if its owner does not. */
    void watch(Swapper swapper) {
        // Not a scheduled task, since that scheduler would be among those that are swapped.
        Thread guard = new Thread(null, () -> guard(swapper), "tickswap-swap-lease", 0, false);
        guard.setDaemon(true);
        guard.setContextClassLoader(null);
        guard.start();
    }

    private void guard(Swapper swapper) {
        for (boolean over = false; !over; ) {
            try {
                // An application that interrupts every thread must not be left on an arm.
                Thread.interrupted();
                LockSupport.parkNanos(POLL_NANOS);
                over = swapper.endIfLapsed(this);
            } catch (OutOfMemoryError e) {
                // Putting schedulers back can be done again from any point, so the next turn tries that.
            }
        }
    }

    void renew(long holdMillis) {
        endNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(holdMillis);
    }

    boolean hasLapsed() {
        return System.nanoTime() - endNanos >= 0 || owner.isGone();
    }

    boolean isOf(SwapRequest request) {
        SwapRequest.Lease other = request.lease();
        return other != null && other.token().equals(claim.token());
    }

    long ownerPid() {
        return claim.ownerPid();
    }

    /** The text that chooses the schedulers; empty for all. */
    String scheduler() {
        return scheduler;
    }

    /** What new schedulers got before. */
    Options options() {
        return options;
    }

    /** By id, the settings of the schedulers that were on the JDK's queue though they had asked for an engine. */
    Map<Long, Settings> keptOnJdk() {
        return keptOnJdk;
    }
}
