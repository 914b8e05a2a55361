package dev.tickswap.agent.source.library;

import dev.tickswap.agent.probe.EventSinks;
import dev.tickswap.agent.probe.Lifecycle;
import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.State;
import java.lang.ref.WeakReference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/*
 * What the agent keeps for one scheduler of a library.
 *
 * A loaded class cannot gain a field, so the hooks find this object in a weak table. It must therefore refer strongly to
 * nothing of the library's, not even a class, or an undeployed loader would never be collected. Nothing is kept for a
 * single timer: what an event needs is read from the library's own objects, and only while something records.
 *
 * The gauge's methods run on other threads, and read the library's structures without their locks. What they see may be
 * stale or cut short, so every walk has a bound.
 */
public abstract class LibraryScheduler implements SchedulerGauge {
    /** Stands for the id of a one-shot while nothing records. */
    public static final long NO_ID = -1;

    private static final int MAX_LASTING_WORKERS = 256;
    private static final int HASH_BITS = 31;
    /** With the hash that makes 53 bits, which is as many as a number in JSON can be trusted with. */
    private static final long SALT_MASK = (1L << 22) - 1;

    private final WeakReference<Object> subject;
    private final SchedulerProbe probe;
    private volatile boolean open;
    private volatile boolean ended;
    private @Nullable WorkerProbe lastWorker;

    /** Takes the library's object, and the probe from {@link #probeForNew} or {@link #probeForOld}. */
    protected LibraryScheduler(Object subject, SchedulerProbe probe) {
        this.subject = new WeakReference<>(subject);
        this.probe = probe;
    }

    /** For a scheduler that the calling thread is constructing. */
    public static SchedulerProbe probeForNew(SchedulerKind kind, Object scheduler) {
        return Objects.requireNonNull(SchedulerRegistry.current()).probeForNew(kind, scheduler.getClass());
    }

    /** For a scheduler that is older than the agent. */
    public static SchedulerProbe probeForOld(SchedulerKind kind) {
        return Objects.requireNonNull(SchedulerRegistry.current()).probeWithoutSite(kind);
    }

    public static boolean isRecording() {
        return EventSinks.isOn();
    }

    /**
     * An id for a timer that has none. The first hash of an object is slow, so it is taken only while recording.
     *
     * @param salt something of the timer's that never changes, such as its deadline
     */
    public static long idOf(Object timer, long salt) {
        return (salt & SALT_MASK) << HASH_BITS | System.identityHashCode(timer);
    }

    /** The probe, for counting. A scheduler enters recordings at its first use, so those that have no timers stay out. */
    public final SchedulerProbe use() {
        if (!open) {
            open();
        }
        return probe;
    }

    /** The probe, without counting as a use. */
    public final SchedulerProbe probe() {
        return probe;
    }

    /** The calling thread's runs for this scheduler. */
    public final WorkerProbe worker() {
        Thread thread = Thread.currentThread();
        WorkerProbe worker = lastWorker;
        if (worker == null || worker.thread() != thread || worker.hasLeft()) {
            worker = probe.workers().of(thread);
            worker = worker == null ? join(thread) : worker;
            lastWorker = worker;
        }
        return worker;
    }

    /** Ends the calling thread's run, whose throwable the library has caught and will only log. */
    public final void runFailed(Throwable thrown) {
        WorkerProbe worker = worker();
        try {
            worker.failAndGoOn(thrown);
        } finally {
            worker.end();
        }
    }

    /** Counts a cancel, and records it unless the id is {@link #NO_ID}. */
    public final void cancelled(long id, @Nullable Object work) {
        use().countCancel();
        if (id != NO_ID && probe.records(id, false)) {
            probe.recordCancel(id, work, false, false);
        }
    }

    public final void reject(@Nullable Object work) {
        use().countRejection();
        Lifecycle.rejected(probe, work);
    }

    /** The calling thread is stopping the scheduler. No library here runs the timers that are still pending. */
    public final void stopping() {
        Lifecycle.shutdown(probe, true);
    }

    public final void end() {
        ended = true;
        if (open) {
            probe.end(State.TERMINATED);
        }
    }

    @Override
    public final State state() {
        return subject.refersTo(null) ? State.COLLECTED : State.RUNNING;
    }

    @Override
    public final boolean removeOnCancel() {
        return true;
    }

    /** Null once the library's object has been collected. */
    protected final @Nullable Object subject() {
        return subject.get();
    }

    /** The step between the timers of an even sample of at most {@code limit}. */
    protected static int stride(int timers, int limit) {
        return Math.max(0, timers - 1) / Math.max(1, limit) + 1;
    }

    /**
     * No hook sees a library's thread end, so those that have are dropped when another joins. Past a limit that search would
     * be slow, as with a virtual thread for each task, and a thread joins for one run.
     */
    protected final synchronized WorkerProbe join(Thread thread) {
        WorkerProbe known = probe.workers().of(thread);
        if (known != null) {
            return known;
        } else if (probe.workers().size() > MAX_LASTING_WORKERS) {
            return WorkerProbe.joinForOneRun(use(), thread);
        }
        for (WorkerProbe worker : probe.workers()) {
            Thread other = worker.thread();
            if (other == null || !other.isAlive()) {
                worker.leave();
            }
        }
        return probe.workers().size() < MAX_LASTING_WORKERS
                ? WorkerProbe.join(use(), thread)
                : WorkerProbe.joinForOneRun(use(), thread);
    }

    private synchronized void open() {
        if (!open) {
            probe.open(this);
            open = true;
            if (ended) {
                probe.end(State.TERMINATED);
            }
        }
    }
}
