package dev.tickswap.agent.source.netty;

import static dev.tickswap.agent.source.library.LibraryScheduler.NO_ID;
import static dev.tickswap.agent.source.library.LibraryScheduler.isRecording;

import dev.tickswap.agent.probe.PerThread;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.agent.source.library.LibraryScheduler;
import dev.tickswap.core.config.SchedulerKind;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** What Netty's {@code HashedWheelTimer} calls. A {@code timeout} is Netty's, and its {@code work} the application's. */
public final class WheelHooks {
    private static final WeakIdentityMap<Wheel> WHEELS = new WeakIdentityMap<>();
    /** The wheel that the current thread turns. A bucket does not know its timer. */
    private static final PerThread<Wheel> TURNING = new PerThread<>();

    private WheelHooks() {}

    /** Each of a chain of constructors calls it. */
    public static void created(Object timer) {
        if (WHEELS.get(timer) == null) {
            WHEELS.putIfAbsent(timer, new Wheel(timer, LibraryScheduler.probeForNew(SchedulerKind.NETTY_WHEEL, timer)));
        }
    }

    public static void added(Object timeout, Object timer, Object work, long delay, TimeUnit unit) {
        Wheel wheel = wheelOf(timer);
        SchedulerProbe probe = wheel.use();
        probe.countAdd();
        probe.notePeak(wheel.depth());
        if (isRecording()) {
            probe.recordAdd(Wheel.idOf(timeout), work, unit.toNanos(delay), 0);
        }
    }

    /** Netty refuses with one exception when it is full, and with another when it has been stopped. */
    public static void refused(Throwable thrown, Object timer, Object work) {
        if (thrown instanceof RejectedExecutionException || thrown instanceof IllegalStateException) {
            wheelOf(timer).reject(work);
        }
    }

    public static void cancelled(boolean took, Object timer, Object timeout, Object work) {
        if (took) {
            wheelOf(timer).cancelled(isRecording() ? Wheel.idOf(timeout) : NO_ID, work);
        }
    }

    public static void runStarts(Object timer, Object timeout) {
        Wheel wheel = wheelOf(timer);
        WorkerProbe worker = wheel.worker();
        long id = isRecording() ? Wheel.idOf(timeout) : NO_ID;
        if (worker.begin(Wheel.WORK.read(timeout), id, 0) && id != NO_ID) {
            wheel.time(worker, timer, timeout);
        }
    }

    public static void runEnds(Object timer) {
        wheelOf(timer).worker().end();
    }

    public static void runFails(Throwable thrown, Object timer) {
        wheelOf(timer).runFailed(thrown);
    }

    public static void ticked(Object timer) {
        Wheel wheel = wheelOf(timer);
        TURNING.set(wheel);
        wheel.use().countWakeup();
    }

    /** The scan of a bucket has come to a timer that is due in a later round. */
    public static void passedOver() {
        Wheel wheel = TURNING.get();
        if (wheel != null) {
            wheel.passOver();
        }
    }

    public static void batchEnds() {
        Wheel wheel = TURNING.get();
        if (wheel != null) {
            wheel.endBatch();
        }
    }

    public static void stopping(Object timer) {
        wheelOf(timer).stopping();
    }

    public static void stopped(Object timer) {
        wheelOf(timer).end();
    }

    static Wheel wheelOf(Object timer) {
        Wheel known = WHEELS.get(timer);
        return known != null
                ? known
                : WHEELS.putIfAbsent(timer, new Wheel(timer, LibraryScheduler.probeForOld(SchedulerKind.NETTY_WHEEL)));
    }
}
