package dev.tickswap.agent.source.netty;

import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.onEscape;
import static dev.tickswap.agent.weave.Step.COPY;
import static dev.tickswap.agent.weave.Step.IF;
import static dev.tickswap.agent.weave.Step.KEEP;
import static dev.tickswap.agent.weave.Step.KEPT;
import static dev.tickswap.agent.weave.Step.NULL;
import static dev.tickswap.agent.weave.Step.RETURN;
import static dev.tickswap.agent.weave.Step.THIS;
import static dev.tickswap.agent.weave.Step.argument;
import static dev.tickswap.agent.weave.Step.field;
import static dev.tickswap.agent.weave.Step.hook;

import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.source.library.LibraryPlan;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.ClassPlan;
import dev.tickswap.agent.weave.Edit;
import dev.tickswap.agent.weave.Step;
import java.util.List;

/** Where Netty's event loops call {@link EventLoopHooks}. */
public final class EventLoopPlan implements LibraryPlan {
    private static final String FOLDER = "netty/util/concurrent/";
    private static final Step WORK = field("Object task");

    /** Every way to schedule ends here. By the end the loop's thread may have run the task, and emptied it. */
    private static final String SCHEDULE = "schedule(ScheduledFutureTask)";

    /** The application's cancels and those of a shutdown both pass here, and both empty the task. */
    private static final String CANCEL = "boolean cancel(boolean)";

    @Override
    public Bridge bridge() throws ReflectiveOperationException {
        return Bridge.forLibrary(EventLoopHooks.class);
    }

    @Override
    public void adoptExisting() {
        LiveThreads.ownersOf("netty.util.concurrent.AbstractScheduledEventExecutor")
                .forEach(EventLoopHooks::adopt);
    }

    @Override
    public List<ClassPlan> classes() {
        return List.of(
                ClassPlan.of(FOLDER + "AbstractScheduledEventExecutor", "long initialNanoTime()")
                        .with(
                                beforeReturn("<init>(", THIS, hook("created")),
                                atEntry(SCHEDULE, argument(0), hook("describe"), KEEP),
                                beforeReturn(SCHEDULE, THIS, KEPT, hook("scheduled")),
                                onEscape(SCHEDULE, COPY, THIS, argument(0), hook("refused")),
                                beforeReturn(
                                        "scheduleFromEventLoop(ScheduledFutureTask)",
                                        THIS,
                                        field("PriorityQueue scheduledTaskQueue"),
                                        hook("queued"))),
                ClassPlan.of(FOLDER + "ScheduledFutureTask", "long deadlineNanos", "long periodNanos")
                        .with(atEntry("void setConsumed()", THIS, hook("keepsDeadline"), IF, RETURN)),
                ClassPlan.of(FOLDER + "PromiseTask")
                        .with(
                                atEntry("runTask()", THIS, WORK, hook("runStarts"), KEEP),
                                beforeReturn("runTask()", NULL, KEPT, THIS, hook("runEnds")),
                                onEscape("runTask()", COPY, KEPT, THIS, hook("runEnds")),
                                atEntry(CANCEL, WORK, KEEP),
                                beforeReturn(CANCEL, COPY, THIS, KEPT, hook("cancelled"))),
                ClassPlan.of(FOLDER + "SingleThreadEventExecutor")
                        .with(
                                atEntry("shutdownGracefully(long,long,TimeUnit)", THIS, hook("stopping")),
                                atEntry("shutdown()", THIS, hook("stopping")),
                                atEntry("takeTask()", hook("waitStarts")),
                                beforeReturn("takeTask()", hook("waitEnds")),
                                beforeReturn("boolean confirmShutdown()", COPY, THIS, hook("shutdownConfirmed"))),
                ClassPlan.of(FOLDER + "DefaultPromise", "EventExecutor executor"),
                waits("nio/NioEventLoop", "Selector.select", "Selector.selectNow"),
                waits("nio/NioIoHandler", "Selector.select", "Selector.selectNow"),
                waits("epoll/EpollEventLoop", "Native.epollWait"),
                waits("epoll/EpollIoHandler", "Native.epollWait"),
                waits("kqueue/KQueueEventLoop", "Native.keventWait"),
                waits("kqueue/KQueueIoHandler", "Native.keventWait"));
    }

    /** A transport's calls that wait for I/O. They are in the loop up to Netty 4.1, and in its handler from 4.2 on. */
    private static ClassPlan waits(String name, String... calls) {
        Edit[] edits = new Edit[2 * calls.length];
        for (int i = 0; i < calls.length; i++) {
            edits[2 * i] = Edit.beforeCall(Edit.ANYWHERE, calls[i], hook("waitStarts"));
            edits[2 * i + 1] = Edit.afterCall(Edit.ANYWHERE, calls[i], hook("waitEnds"));
        }
        return ClassPlan.of("netty/channel/" + name).with(edits).optional();
    }
}
