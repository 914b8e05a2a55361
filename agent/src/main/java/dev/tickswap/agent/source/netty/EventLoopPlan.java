package dev.tickswap.agent.source.netty;

import dev.tickswap.agent.weave.advice.ClassPlan;
import dev.tickswap.agent.weave.advice.LibraryPlan;
import java.util.List;
import java.util.concurrent.Delayed;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Where Netty's event loops call {@link EventLoopHooks}. */
public final class EventLoopPlan implements LibraryPlan {
    private static final String FOLDER = "netty/util/concurrent/";

    @Override
    public Class<?> hooks() {
        return EventLoopHooks.class;
    }

    @Override
    public List<ClassPlan> classes() {
        return List.of(
                ClassPlan.of(FOLDER + "AbstractScheduledEventExecutor")
                        .needs("PriorityQueue scheduledTaskQueue", "long initialNanoTime()")
                        .advise("void <init>(..)", Construct.class)
                        .advise("ScheduledFuture schedule(ScheduledFutureTask)", Schedule.class)
                        .advise("void scheduleFromEventLoop(ScheduledFutureTask)", Enqueue.class),
                ClassPlan.of(FOLDER + "ScheduledFutureTask")
                        .needs("long deadlineNanos", "long periodNanos")
                        .advise("void setConsumed()", Consume.class),
                ClassPlan.of(FOLDER + "PromiseTask")
                        .needs("Object task")
                        .advise("Object runTask()", Run.class)
                        .advise("boolean cancel(boolean)", Cancel.class),
                ClassPlan.of(FOLDER + "SingleThreadEventExecutor")
                        .advise("Future shutdownGracefully(long,long,TimeUnit)", Shutdown.class)
                        .advise("void shutdown()", Shutdown.class)
                        .advise("boolean confirmShutdown()", ConfirmShutdown.class),
                ClassPlan.of(FOLDER + "DefaultPromise").needs("EventExecutor executor"));
    }

    static final class Construct {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object loop) {
            EventLoopHooks.created(loop);
        }
    }

    /** Every way to schedule ends here. By the end the loop's thread may have run the task, and emptied it. */
    static final class Schedule {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static @Nullable Object enter(@Advice.Argument(0) Object task) {
            return EventLoopHooks.describe(task);
        }

        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
        static void exit(
                @Advice.This Object loop,
                @Advice.Argument(0) Object task,
                @Advice.Enter @Nullable Object description,
                @Advice.Thrown @Nullable Throwable thrown) {
            EventLoopHooks.scheduled(loop, task, description, thrown);
        }
    }

    static final class Enqueue {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object loop, @Advice.FieldValue("scheduledTaskQueue") Object queue) {
            EventLoopHooks.queued(loop, queue);
        }
    }

    /**
     * Netty zeroes the deadline of a task that is due, only to save reading the clock again. While we record, the task
     * keeps it, or its skew could not be told. The delay that the task then reports is 0 either way.
     */
    static final class Consume {
        @Advice.OnMethodEnter(suppress = Throwable.class, skipOn = Advice.OnNonDefaultValue.class)
        static boolean enter(@Advice.This Object task) {
            return EventLoopHooks.keepsDeadline(task);
        }
    }

    /** The tasks of a plain {@code submit} pass here too, and are not {@link Delayed}. */
    static final class Run {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static @Nullable Object enter(@Advice.This Object task, @Advice.FieldValue("task") Object work) {
            return task instanceof Delayed ? EventLoopHooks.runStarts(task, work) : null;
        }

        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
        static void exit(
                @Advice.This Object task,
                @Advice.Enter @Nullable Object worker,
                @Advice.Thrown @Nullable Throwable thrown) {
            if (worker != null) {
                EventLoopHooks.runEnds(worker, task, thrown);
            }
        }
    }

    /** The application's cancels and those of a shutdown both pass here, and both empty the task. */
    static final class Cancel {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static Object enter(@Advice.FieldValue("task") Object work) {
            return work;
        }

        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object task, @Advice.Enter Object work, @Advice.Return boolean cancelled) {
            if (cancelled && task instanceof Delayed) {
                EventLoopHooks.cancelled(task, work);
            }
        }
    }

    static final class Shutdown {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.This Object loop) {
            EventLoopHooks.stopping(loop);
        }
    }

    static final class ConfirmShutdown {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object loop, @Advice.Return boolean confirmed) {
            if (confirmed) {
                EventLoopHooks.shutdownConfirmed(loop);
            }
        }
    }
}
