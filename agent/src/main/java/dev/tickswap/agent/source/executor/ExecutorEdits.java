package dev.tickswap.agent.source.executor;

import static dev.tickswap.agent.weave.Edit.afterCall;
import static dev.tickswap.agent.weave.Edit.afterGet;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforePut;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Step.COPY;
import static dev.tickswap.agent.weave.Step.DIVERT;
import static dev.tickswap.agent.weave.Step.IF;
import static dev.tickswap.agent.weave.Step.RETURN;
import static dev.tickswap.agent.weave.Step.THIS;
import static dev.tickswap.agent.weave.Step.argument;
import static dev.tickswap.agent.weave.Step.field;
import static dev.tickswap.agent.weave.Step.hook;

import dev.tickswap.agent.weave.Edit;
import dev.tickswap.agent.weave.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where {@code java.util.concurrent} calls {@code ExecutorHooks}. */
final class ExecutorEdits {
    private static final String EXECUTOR = "java/util/concurrent/ScheduledThreadPoolExecutor";

    private ExecutorEdits() {}

    /** By the internal name of the class. */
    static Map<String, List<Edit>> all() {
        return Map.of(
                EXECUTOR,
                executor(),
                EXECUTOR + "$DelayedWorkQueue",
                queue(),
                EXECUTOR + "$ScheduledFutureTask",
                List.of(afterGet("cancel(", "removeOnCancel", THIS, hook("removes"))),
                "java/util/concurrent/FutureTask",
                future(),
                "java/util/concurrent/ThreadPoolExecutor",
                workers());
    }

    private static List<Edit> executor() {
        return List.of(
                beforeReturn("<init>(", THIS, hook("created")),
                // Keeps the undecorated task under the call's three operands.
                beforeCall("schedule", "decorateTask", Step.COPY_UNDER_TWO),
                afterCall("schedule", "decorateTask", THIS, argument(0), hook("decorated")),
                beforeReturn("schedule", COPY, THIS, argument(0), argument(1), argument(-1), hook("scheduled")),
                beforeCall("delayedExecute(", "reject", THIS, argument(0), hook("rejecting")),
                beforeReturn("reExecutePeriodic(", THIS, argument(0), hook("rearmed")));
    }

    private static List<Edit> queue() {
        String offer = "offer(Ljava/lang/Runnable;)";
        List<Edit> edits = new ArrayList<>(List.of(
                beforePut("<init>(", "lock", hook("newLock")),
                atEntry(offer, THIS, argument(0), hook("offering")),
                afterGet(offer, "size", COPY, THIS, argument(0), hook("offered")),
                beforeReturn("setIndex(", argument(0), argument(1), hook("placed")),
                atEntry("indexOf(", argument(0), hook("isNotes"), IF, argument(0), THIS, hook("indexOfNotes"), RETURN),
                afterCall("take(", "await", THIS, hook("woke")),
                afterCall("take(", "awaitNanos", THIS, hook("woke")),
                afterCall("poll(J", "awaitNanos", THIS, hook("woke"))));
        for (String method : List.of("remove(", "finishPoll(", "clear(")) {
            edits.add(beforeCall(method, "setIndex", Step.COPY_TWO));
            edits.add(afterCall(method, "setIndex", hook("left")));
        }
        Step lock = field("lock", "Ljava/util/concurrent/locks/ReentrantLock;");
        for (String method : List.of(
                offer,
                "remove(",
                "contains(",
                "size(",
                "peek(",
                "poll(",
                "take(",
                "clear(",
                "drainTo(Ljava/util/Collection;I)",
                "toArray(",
                "iterator(")) {
            edits.add(atEntry(method, lock, hook("swapped"), DIVERT));
        }
        return edits;
    }

    private static List<Edit> future() {
        return List.of(
                beforeCall("run()", "call", THIS, hook("calling")),
                afterCall("run()", "call", THIS, hook("called")),
                beforeCall("runAndReset(", "call", THIS, hook("calling")),
                afterCall("runAndReset(", "call", THIS, hook("called")),
                atEntry("setException(", THIS, argument(0), hook("threw")),
                // The last moment at which the task still has its work, and so a name.
                beforeCall("cancel(", "finishCompletion", THIS, hook("cancelled")));
    }

    private static List<Edit> workers() {
        return List.of(
                atEntry("getTask()", THIS, hook("gettingTask")),
                beforeReturn("getTask()", COPY, THIS, hook("gotTask")),
                beforeCall("runWorker(", "afterExecute", Step.COPY_TWO, THIS, hook("ran")),
                atEntry("processWorkerExit(", THIS, hook("workerExiting")),
                afterCall("shutdownNow(", "advanceRunState", THIS, hook("stopping")),
                beforeCall("tryTerminate(", "terminated", THIS, hook("terminating")));
    }
}
