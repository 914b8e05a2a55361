package dev.tickswap.agent.source.netty;

import static dev.tickswap.agent.source.library.LibraryScheduler.isRecording;
import static dev.tickswap.agent.source.netty.EventLoop.DEADLINE;
import static dev.tickswap.agent.source.netty.EventLoop.PERIOD;
import static dev.tickswap.agent.source.netty.EventLoop.WORK;

import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.agent.source.library.LibraryScheduler;
import dev.tickswap.core.config.SchedulerKind;
import java.util.Collection;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** What Netty's event loops call. A {@code task} is Netty's future, and its {@code work} is the application's code. */
public final class EventLoopHooks {
    private static final LibraryField LOOP = LibraryField.ofObject("executor");
    private static final WeakIdentityMap<EventLoop> LOOPS = new WeakIdentityMap<>();

    private record Description(long id, Object work, long deadlineNanos, long periodNanos) {}

    private EventLoopHooks() {}

    public static void created(Object loop) {
        if (!isEmbedded(loop)) {
            SchedulerProbe probe = LibraryScheduler.probeForNew(SchedulerKind.NETTY_LOOP, loop);
            LOOPS.putIfAbsent(loop, new EventLoop(loop, probe));
        }
    }

    /** What the add's event will need, or null if a count is enough. */
    public static @Nullable Object describe(Object task) {
        long periodNanos = PERIOD.readLong(task);
        return periodNanos == 0 && !isRecording()
                ? null
                : new Description(EventLoop.idOf(task), WORK.read(task), DEADLINE.readLong(task), periodNanos);
    }

    public static void scheduled(Object loop, @Nullable Object description) {
        EventLoop watched = watched(loop);
        if (watched != null) {
            SchedulerProbe probe = watched.use();
            probe.countAdd();
            if (description instanceof Description add) {
                long delayNanos = add.deadlineNanos() - watched.onItsClock(System.nanoTime());
                probe.recordAdd(add.id(), add.work(), delayNanos, add.periodNanos());
            }
        }
    }

    public static void refused(Throwable thrown, Object loop, Object task) {
        EventLoop watched = watched(loop);
        if (watched != null && thrown instanceof RejectedExecutionException) {
            watched.reject(WORK.read(task));
        }
    }

    /** On the loop's thread, which is the only one that changes the queue. */
    public static void queued(Object loop, Object queue) {
        EventLoop known = known(loop);
        if (known != null) {
            known.queued(loop, ((Collection<?>) queue).size());
        }
    }

    /**
     * Netty zeroes the deadline of a task that is due, only to save reading the clock again. While we record, the task
     * keeps it, or its skew could not be told. The delay that the task then reports is 0 either way.
     */
    public static boolean keepsDeadline(Object task) {
        return isRecording() && PERIOD.readLong(task) == 0 && watched(LOOP.read(task)) != null;
    }

    /** Returns the worker to hand to {@link #runEnds}, or null if the run is not watched. */
    public static @Nullable Object runStarts(Object task, Object work) {
        // The tasks of a plain submit pass here too.
        if (!(task instanceof Delayed)) {
            return null;
        }
        Object loop = LOOP.read(task);
        long periodNanos = PERIOD.readLong(task);
        EventLoop watched = periodNanos != 0 && EventLoop.isItsOwn(loop, task) ? null : watched(loop);
        if (watched == null) {
            return null;
        }
        // A task that fell due before the recording began has lost its deadline.
        long deadlineNanos = isRecording() ? DEADLINE.readLong(task) : 0;
        long id = deadlineNanos == 0 && periodNanos == 0 ? LibraryScheduler.NO_ID : EventLoop.idOf(task);
        WorkerProbe worker = watched.worker();
        if (worker.begin(work, id, periodNanos) && deadlineNanos != 0) {
            long nowNanos = System.nanoTime();
            long skewNanos = watched.onItsClock(nowNanos) - deadlineNanos;
            worker.time(nowNanos, skewNanos, 0, 0);
            worker.timeOtherWork(watched.waits().awakeNanos(nowNanos, skewNanos));
        }
        return worker;
    }

    public static void runEnds(@Nullable Throwable thrown, @Nullable Object runner, Object task) {
        if (!(runner instanceof WorkerProbe worker)) {
            return;
        }
        try {
            if (thrown != null && !((Future<?>) task).isCancelled()) {
                worker.fail(thrown, false);
            }
        } finally {
            worker.end();
            if (isRecording()) {
                LoopWaits.ofThisThread().timerEnds();
            }
        }
    }

    public static void cancelled(boolean took, Object task, Object work) {
        EventLoop watched = took && task instanceof Delayed ? watched(LOOP.read(task)) : null;
        if (watched != null) {
            watched.cancelled(isRecording() ? EventLoop.idOf(task) : LibraryScheduler.NO_ID, work);
        }
    }

    public static void waitStarts() {
        LoopWaits.ofThisThread().waitStarts();
    }

    public static void waitEnds() {
        LoopWaits.ofThisThread().waitEnds();
    }

    public static void stopping(Object loop) {
        EventLoop known = known(loop);
        if (known != null) {
            known.stopping();
        }
    }

    /** Netty confirms once more after the loop has begun to refuse tasks, and that is the last that it runs. */
    public static void shutdownConfirmed(boolean confirmed, Object loop) {
        EventLoop known = confirmed ? known(loop) : null;
        if (known != null && ((ExecutorService) loop).isShutdown()) {
            known.end();
        }
    }

    /** Takes a loop that is older than the agent. One without timers stays out, as a new one does. */
    static void adopt(Object loop) {
        EventLoop known = known(loop);
        if (known != null && known.depth() > 0 && known.isWatched(loop)) {
            known.use();
        }
    }

    private static @Nullable EventLoop watched(Object loop) {
        EventLoop known = known(loop);
        return known != null && known.isWatched(loop) ? known : null;
    }

    private static @Nullable EventLoop known(Object loop) {
        EventLoop known = LOOPS.get(loop);
        return known != null || isEmbedded(loop)
                ? known
                : LOOPS.putIfAbsent(loop, new EventLoop(loop, LibraryScheduler.probeForOld(SchedulerKind.NETTY_LOOP)));
    }

    /** An embedded channel's loop has no thread: its tasks run when its owner asks. Codecs make one for each message. */
    private static boolean isEmbedded(Object loop) {
        return loop.getClass().getName().endsWith(".EmbeddedEventLoop");
    }
}
