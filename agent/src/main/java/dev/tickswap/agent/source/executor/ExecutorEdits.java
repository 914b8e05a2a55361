package dev.tickswap.agent.source.executor;

import static dev.tickswap.agent.weave.Edit.afterCall;
import static dev.tickswap.agent.weave.Edit.afterGet;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.insteadOfCall;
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

/** Where {@code java.util.concurrent} calls {@link ExecutorHooks} and {@link QueueHooks}. */
final class ExecutorEdits {
    private static final String EXECUTOR = "java/util/concurrent/ScheduledThreadPoolExecutor";
    private static final Step CONDITION = field("Condition available");

    private ExecutorEdits() {}

    /** By the internal name of the class. */
    static Map<String, List<Edit>> all() {
        return Map.of(
                EXECUTOR,
                executor(),
                EXECUTOR + "$DelayedWorkQueue",
                queue(),
                EXECUTOR + "$ScheduledFutureTask",
                scheduledFuture(),
                "java/util/concurrent/FutureTask",
                future(),
                "java/util/concurrent/ThreadPoolExecutor",
                workers());
    }

    private static List<Edit> executor() {
        return List.of(
                beforeReturn("<init>(", THIS, hook("created")),
                atEntry("schedule", THIS, hook("scheduling")),
                // Keeps the undecorated task under the call's three operands, and the result under the hook's.
                beforeCall("schedule", "decorateTask", Step.COPY_UNDER_TWO),
                afterCall("schedule", "decorateTask", Step.COPY_UNDER_ONE, THIS, argument(0), hook("decorated")),
                beforeReturn("schedule", COPY, THIS, argument(0), argument(1), argument(-1), hook("scheduled")),
                beforeCall("delayedExecute(", "reject", THIS, argument(0), hook("rejecting")),
                atEntry("reExecutePeriodic(", THIS, argument(0), hook("rearming")),
                beforeReturn("reExecutePeriodic(", THIS, argument(0), hook("rearmed")));
    }

    private static List<Edit> queue() {
        String offer = "offer(Runnable)";
        List<Edit> edits = new ArrayList<>(List.of(
                insteadOfCall(offer, "lock", CONDITION, argument(0), hook("enterToOffer"), DIVERT),
                afterGet(offer, "size", COPY, CONDITION, argument(0), hook("offered")),
                atEntry("remove(", argument(0), CONDITION, hook("removing")),
                beforeReturn("remove(", argument(0), CONDITION, hook("removed")),
                beforeReturn("setIndex(", argument(0), argument(1), hook("placed")),
                atEntry(
                        "indexOf(",
                        argument(0),
                        hook("isNotes"),
                        IF,
                        Step.MINUS_ONE,
                        argument(0),
                        THIS,
                        hook("indexOfNotes"),
                        RETURN)));
        for (String method : List.of("take(", "poll(long")) {
            edits.add(insteadOfCall(method, "lockInterruptibly", CONDITION, hook("enterToWait"), DIVERT));
            edits.add(afterCall(method, "getDelay", Step.COPY_TWO, CONDITION, hook("delayRead")));
        }
        for (String method : List.of("remove(", "finishPoll(", "clear(")) {
            edits.add(beforeCall(method, "setIndex", Step.COPY_TWO));
            edits.add(afterCall(method, "setIndex", CONDITION, hook("left")));
        }
        for (String method : List.of(
                "remove(", "contains(", "size(", "peek(", "poll()", "clear(", "drainTo(", "toArray(", "iterator(")) {
            edits.add(insteadOfCall(method, "lock", CONDITION, hook("enter"), DIVERT));
        }
        return edits;
    }

    private static List<Edit> scheduledFuture() {
        Step executor = field("ScheduledThreadPoolExecutor this$0");
        return List.of(
                atEntry("cancel(", executor, hook("cancelling")),
                afterGet("cancel(", "removeOnCancel", THIS, hook("removes")),
                beforeReturn("cancel(", executor, hook("cancelReturning")));
    }

    private static List<Edit> future() {
        List<Edit> edits = new ArrayList<>(List.of(
                beforeCall("run()", "call", THIS, hook("calling")),
                afterCall("run()", "call", THIS, hook("called")),
                beforeCall("runAndReset(", "call", THIS, hook("calling")),
                afterCall("runAndReset(", "call", THIS, hook("called")),
                atEntry("setException(", THIS, argument(0), hook("threw")),
                atEntry("report(", THIS, argument(0), hook("resultRead")),
                // The last moment at which the task still has its work, and so a name.
                beforeCall("cancel(", "finishCompletion", THIS, hook("cancelled"))));
        if (Runtime.version().feature() >= 21) {
            edits.add(atEntry("exceptionNow(", THIS, field("int state"), hook("resultRead")));
        }
        return edits;
    }

    private static List<Edit> workers() {
        return List.of(
                atEntry("getTask()", THIS, hook("gettingTask")),
                beforeReturn("getTask()", COPY, THIS, hook("gotTask")),
                beforeCall("runWorker(", "afterExecute", Step.COPY_TWO, THIS, hook("ran")),
                beforeReturn("remove(", argument(0), THIS, hook("removeReturning")),
                atEntry("processWorkerExit(", THIS, hook("workerExiting")),
                insteadOfCall("purge(", "iterator", THIS, hook("purgeOrder")),
                beforeCall("shutdown(", "advanceRunState", THIS, Step.FALSE, hook("shuttingDown")),
                beforeCall("shutdownNow(", "advanceRunState", THIS, Step.TRUE, hook("shuttingDown")),
                beforeCall("tryTerminate(", "terminated", THIS, hook("terminating")));
    }
}
