package dev.tickswap.agent.source.framework;

import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Step.THIS;
import static dev.tickswap.agent.weave.Step.argument;
import static dev.tickswap.agent.weave.Step.field;
import static dev.tickswap.agent.weave.Step.hook;

import dev.tickswap.agent.source.library.LibraryPlan;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.ClassPlan;
import dev.tickswap.agent.weave.Edit;
import java.util.List;

/** Where frameworks call {@link FrameworkHooks}. Their timers are an executor's or an event loop's, so this adds no scheduler. */
public final class FrameworkPlan implements LibraryPlan {
    private static final String ON_ERROR = "onError(Throwable)";

    @Override
    public Bridge bridge() throws ReflectiveOperationException {
        return Bridge.forLibrary(FrameworkHooks.class);
    }

    @Override
    public List<ClassPlan> classes() {
        Edit caught = atEntry("reportException(Throwable)", argument(0), hook("caught"));
        Edit ticks = atEntry("run()", THIS, hook("ticks"));
        Edit ended = atEntry(ON_ERROR, argument(0), THIS, hook("ended"));
        return List.of(
                // Which of the two has the method depends on the version.
                ClassPlan.of("vertx/core/impl/ContextImpl").with(caught).optional(),
                ClassPlan.of("vertx/core/impl/ContextBase").with(caught).optional(),
                ClassPlan.of("reactor/core/publisher/FluxInterval$IntervalRunnable")
                        .with(ticks),
                ClassPlan.of("reactor/core/publisher/LambdaSubscriber").with(ended),
                ClassPlan.of("reactor/core/publisher/BaseSubscriber").with(ended),
                ClassPlan.of("reactor/core/publisher/LambdaMonoSubscriber")
                        .with(atEntry(
                                ON_ERROR, argument(0), THIS, field("Consumer errorConsumer"), hook("endedSingle"))),
                ClassPlan.of("internal/operators/observable/ObservableInterval$IntervalObserver")
                        .with(ticks),
                ClassPlan.of("internal/operators/flowable/FlowableInterval$IntervalSubscriber")
                        .with(ticks),
                ClassPlan.of("internal/observers/LambdaObserver").with(ended),
                ClassPlan.of("internal/subscribers/LambdaSubscriber").with(ended));
    }

    @Override
    public boolean isAllOrNothing() {
        return false;
    }
}
