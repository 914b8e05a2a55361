package dev.tickswap.agent.source.forkjoin;

import static dev.tickswap.agent.weave.Edit.afterCall;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.onEscape;
import static dev.tickswap.agent.weave.Step.COPY;
import static dev.tickswap.agent.weave.Step.COPY_TWO;
import static dev.tickswap.agent.weave.Step.COPY_UNDER_ONE;
import static dev.tickswap.agent.weave.Step.COPY_UNDER_TWO;
import static dev.tickswap.agent.weave.Step.IF;
import static dev.tickswap.agent.weave.Step.NULL;
import static dev.tickswap.agent.weave.Step.RETURN;
import static dev.tickswap.agent.weave.Step.THIS;
import static dev.tickswap.agent.weave.Step.argument;
import static dev.tickswap.agent.weave.Step.field;
import static dev.tickswap.agent.weave.Step.hook;

import dev.tickswap.agent.source.library.LibraryPlan;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.ClassPlan;
import dev.tickswap.agent.weave.Edit;
import dev.tickswap.agent.weave.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * Where the JDK calls {@link ForkJoinHooks}. Only the two classes that exist for delayed tasks are woven, and not
 * {@code ForkJoinPool} itself, which many programs load without ever setting a timer.
 */
public final class ForkJoinPlan implements LibraryPlan {
    static final String SCHEDULER = "java/util/concurrent/DelayScheduler";
    static final String TASK = SCHEDULER + "$ScheduledForkJoinTask";

    private static final String CANCEL = "trySetCancelled";

    @Override
    public Bridge bridge() throws ReflectiveOperationException {
        return Bridge.forPackageOf(Executor.class, "TickswapForkJoinBridge")
                .observing(ForkJoinHooks.class)
                .define();
    }

    @Override
    public void adoptExisting() {
        KnownPools.adoptAll();
    }

    @Override
    public List<ClassPlan> classes() {
        return List.of(new ClassPlan(TASK, List.of(), task()), new ClassPlan(SCHEDULER, List.of(), scheduler()));
    }

    @Override
    public boolean isAllOrNothing() {
        return false;
    }

    private static List<Edit> task() {
        Step pool = field("ForkJoinPool pool");
        List<Edit> edits = new ArrayList<>(List.of(
                beforeReturn("<init>(long", THIS, pool, argument(0), hook("created")),
                atEntry("compute(", THIS, pool, hook("starting"), IF, NULL, RETURN),
                beforeReturn("compute(", THIS, pool, hook("ran")),
                onEscape("compute(", COPY, THIS, pool, hook("threw"))));
        for (String method : List.of("cancel(", "postExec(")) {
            // The pool is read first, as another thread may clear the field once the task is cancelled.
            edits.add(beforeCall(method, CANCEL, pool, THIS));
            edits.add(afterCall(method, CANCEL, COPY_UNDER_TWO, hook("cancelled")));
        }
        return edits;
    }

    private static List<Edit> scheduler() {
        List<Edit> edits = new ArrayList<>(List.of(
                beforeCall("loop(", "executeEnabledScheduledTask", COPY_TWO, hook("relaying")),
                beforeReturn("tryStop(", COPY, argument(0), hook("triedToStop"))));
        for (String method : List.of("tryStop(", "cancelAll(")) {
            edits.add(beforeCall(method, CANCEL, COPY));
            edits.add(afterCall(method, CANCEL, COPY_UNDER_ONE, hook("cancelledByShutdown")));
        }
        return edits;
    }
}
