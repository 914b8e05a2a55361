package dev.tickswap.agent.source.netty;

import static dev.tickswap.agent.weave.Edit.afterCall;
import static dev.tickswap.agent.weave.Edit.afterPut;
import static dev.tickswap.agent.weave.Edit.atCatch;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.onEscape;
import static dev.tickswap.agent.weave.Step.COPY;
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

/** Where Netty's {@code HashedWheelTimer} calls {@link WheelHooks}. */
public final class WheelPlan implements LibraryPlan {
    private static final String TIMER = "netty/util/HashedWheelTimer";
    private static final String ADD = "Timeout newTimeout(TimerTask,long,TimeUnit)";

    /** Netty catches what this call throws, and has moved it from one method to another between versions. */
    private static final String RUN = "void TimerTask.run(Timeout)";

    @Override
    public Bridge bridge() throws ReflectiveOperationException {
        return Bridge.forLibrary(WheelHooks.class);
    }

    @Override
    public void adoptExisting() {
        LiveThreads.ownersOf("netty.util.HashedWheelTimer")
                .forEach(timer -> WheelHooks.wheelOf(timer).use());
    }

    @Override
    public List<ClassPlan> classes() {
        Step timer = field("HashedWheelTimer timer");
        return List.of(
                ClassPlan.of(
                                TIMER,
                                "long tickDuration",
                                "long startTime",
                                "HashedWheelBucket[] wheel",
                                "Thread workerThread",
                                "AtomicLong pendingTimeouts")
                        .with(
                                beforeReturn("<init>(", THIS, hook("created")),
                                beforeReturn(ADD, COPY, THIS, argument(0), argument(1), argument(2), hook("added")),
                                onEscape(ADD, COPY, THIS, argument(0), hook("refused")),
                                atEntry("stop()", THIS, hook("stopping")),
                                beforeReturn("stop()", THIS, hook("stopped"))),
                ClassPlan.of(TIMER + "$HashedWheelTimeout", "long deadline", "int state", "HashedWheelTimeout next")
                        .with(
                                beforeReturn(
                                        "boolean cancel()",
                                        COPY,
                                        timer,
                                        THIS,
                                        field("TimerTask task"),
                                        hook("cancelled")),
                                // A run is no part of a cascade's cost, so it ends the batch.
                                atEntry("expire()", hook("batchEnds")),
                                beforeCall(Edit.ANYWHERE, RUN, timer, THIS, hook("runStarts"))
                                        .single(),
                                afterCall(Edit.ANYWHERE, RUN, timer, hook("runEnds")),
                                atCatch(Edit.ANYWHERE, RUN, COPY, timer, hook("runFails"))),
                ClassPlan.of(TIMER + "$HashedWheelBucket", "HashedWheelTimeout head")
                        .with(
                                afterPut(Edit.ANYWHERE, "long HashedWheelTimeout.remainingRounds", hook("passedOver"))
                                        .single(),
                                beforeReturn("expireTimeouts(long)", hook("batchEnds"))),
                // The worker's own loop never returns, so a timer that is older than the agent shows itself here.
                ClassPlan.of(TIMER + "$Worker")
                        .with(beforeReturn("waitForNextTick()", field("HashedWheelTimer this$0"), hook("ticked"))));
    }
}
