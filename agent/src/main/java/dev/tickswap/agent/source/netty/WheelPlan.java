package dev.tickswap.agent.source.netty;

import dev.tickswap.agent.weave.advice.ClassPlan;
import dev.tickswap.agent.weave.advice.LibraryPlan;
import dev.tickswap.agent.weave.advice.Tap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Where Netty's {@code HashedWheelTimer} calls {@link WheelHooks}. */
public final class WheelPlan implements LibraryPlan {
    private static final String TIMER = "netty/util/HashedWheelTimer";
    /** Netty catches what this call throws, and has moved it from one method to another between versions. */
    private static final String RUN = "void TimerTask.run(Timeout)";

    @Override
    public Class<?> hooks() {
        return WheelHooks.class;
    }

    @Override
    public List<ClassPlan> classes() {
        return List.of(
                ClassPlan.of(TIMER)
                        .needs("long tickDuration", "long startTime", "HashedWheelBucket[] wheel")
                        .needs("Thread workerThread", "AtomicLong pendingTimeouts")
                        .advise("void <init>(..)", Construct.class)
                        .advise("Timeout newTimeout(TimerTask,long,TimeUnit)", NewTimeout.class)
                        .advise("Set stop()", Stop.class),
                ClassPlan.of(TIMER + "$HashedWheelTimeout")
                        .needs("HashedWheelTimer timer", "TimerTask task", "long deadline", "int state")
                        .needs("HashedWheelTimeout next")
                        .advise("boolean cancel()", Cancel.class)
                        .advise("void expire()", Expire.class)
                        .tap(Tap.beforeCall(RUN, "runStarts"))
                        .tap(Tap.afterCall(RUN, "runEnds"))
                        .tap(Tap.whenThrown(RUN, "runFails")),
                ClassPlan.of(TIMER + "$HashedWheelBucket")
                        .needs("HashedWheelTimeout head")
                        .advise("void expireTimeouts(long)", ScanBucket.class)
                        .tap(Tap.afterWrite("long HashedWheelTimeout.remainingRounds", "passedOver")),
                ClassPlan.of(TIMER + "$Worker")
                        .needs("HashedWheelTimer this$0")
                        .advise("long waitForNextTick()", Tick.class));
    }

    static final class Construct {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object timer) {
            WheelHooks.created(timer);
        }
    }

    static final class NewTimeout {
        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
        static void exit(
                @Advice.This Object timer,
                @Advice.Argument(0) Object work,
                @Advice.Argument(1) long delay,
                @Advice.Argument(2) TimeUnit unit,
                @Advice.Return Object timeout,
                @Advice.Thrown @Nullable Throwable thrown) {
            if (thrown == null) {
                WheelHooks.added(timer, timeout, work, delay, unit);
            } else {
                WheelHooks.refused(timer, work, thrown);
            }
        }
    }

    static final class Stop {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.This Object timer) {
            WheelHooks.stopping(timer);
        }

        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object timer) {
            WheelHooks.stopped(timer);
        }
    }

    static final class Cancel {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(
                @Advice.FieldValue("timer") Object timer,
                @Advice.This Object timeout,
                @Advice.FieldValue("task") Object work,
                @Advice.Return boolean cancelled) {
            if (cancelled) {
                WheelHooks.cancelled(timer, timeout, work);
            }
        }
    }

    /** A run is no part of a cascade's cost, so it ends the batch. */
    static final class Expire {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter() {
            WheelHooks.batchEnds();
        }
    }

    static final class ScanBucket {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit() {
            WheelHooks.batchEnds();
        }
    }

    /** The worker's own loop never returns, so this is where a timer that is older than the agent shows itself. */
    static final class Tick {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.FieldValue("this$0") Object timer) {
            WheelHooks.ticked(timer);
        }
    }
}
