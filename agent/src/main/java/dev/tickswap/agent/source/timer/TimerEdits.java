package dev.tickswap.agent.source.timer;

import static dev.tickswap.agent.weave.Edit.afterCall;
import static dev.tickswap.agent.weave.Edit.afterGet;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforeFirstMonitor;
import static dev.tickswap.agent.weave.Edit.beforePut;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.beforeThrow;
import static dev.tickswap.agent.weave.Edit.insteadOfCall;
import static dev.tickswap.agent.weave.Step.COPY;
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

/** Where {@code java.util} calls {@link TimerHooks} and {@link TaskQueueHooks}. */
final class TimerEdits {
    private static final Step QUEUE = field("TaskQueue queue");
    private static final Step SIZE = field("int size");
    private static final Step CELL = Step.firstCellOf("TimerTask[] queue");

    private TimerEdits() {}

    /** By the internal name of the class. */
    static Map<String, List<Edit>> all() {
        return Map.of(
                "java/util/Timer", timer(),
                "java/util/TimerThread", thread(),
                "java/util/TaskQueue", queue(),
                "java/util/TimerTask", task());
    }

    private static List<Edit> timer() {
        List<Edit> edits = new ArrayList<>(List.of(
                beforeCall("<init>(", "start", THIS, QUEUE, field("TimerThread thread"), hook("created")),
                atEntry("schedule", QUEUE, hook("scheduling")),
                afterGet("sched(", "newTasksMayBeScheduled", COPY, QUEUE, argument(0), hook("admitting")),
                beforePut("sched(", "state", QUEUE, argument(0), hook("accepting")),
                beforeReturn("sched(", QUEUE, argument(0), argument(1), argument(2), hook("scheduled")),
                atEntry("cancel(", QUEUE, hook("cancelling")),
                beforeReturn("purge(", COPY, QUEUE, hook("purged")),
                insteadOfCall("purge(", "size", hook("cellsToPurge"))));
        for (String method : List.of("schedule(TimerTask,", "scheduleAtFixedRate(TimerTask,")) {
            edits.add(afterCall(
                    method + "long", "currentTimeMillis", Step.COPY_TWO, argument(0), hook("schedulingAfter")));
            edits.add(beforeCall(method + "Date", "sched", QUEUE, argument(0), hook("schedulingAt")));
        }
        return edits;
    }

    /** These only sharpen the figures. A thread that is older than the agent runs without them. */
    private static List<Edit> thread() {
        return List.of(
                beforeFirstMonitor("mainLoop(", QUEUE, hook("looking")),
                afterCall("mainLoop(", "currentTimeMillis", QUEUE, hook("now")),
                afterCall("mainLoop(", "wait", QUEUE, hook("woke")),
                beforeCall("mainLoop(", "run", COPY, QUEUE, hook("running")),
                beforeReturn("run()", QUEUE, hook("ended")),
                beforeThrow("run()", COPY, QUEUE, hook("died")));
    }

    private static List<Edit> queue() {
        return List.of(
                atEntry("add(", CELL, argument(0), hook("add"), IF, RETURN),
                beforeReturn("getMin(", CELL, hook("first")),
                atEntry("removeMin(", CELL, hook("removingFirst"), CELL, hook("removeFirst"), IF, RETURN),
                atEntry(
                        "rescheduleMin(",
                        CELL,
                        argument(0),
                        hook("rearmingFirst"),
                        CELL,
                        argument(0),
                        hook("rearmFirst"),
                        IF,
                        RETURN),
                atEntry("get(", argument(0), SIZE, hook("isBeyond"), IF, hook("dummy"), RETURN),
                atEntry("quickRemove(", argument(0), SIZE, hook("isBeyond"), IF, RETURN),
                atEntry("clear(", CELL, hook("clearing")),
                beforeReturn("clear(", CELL, hook("clear"), CELL, hook("cleared")),
                beforeReturn("size(", CELL, hook("size")),
                atEntry("isEmpty(", CELL, hook("askingIfEmpty")),
                beforeReturn("isEmpty(", CELL, hook("isEmpty")));
    }

    private static List<Edit> task() {
        return List.of(
                beforePut("<init>(", "lock", THIS, hook("newLock")),
                atEntry("cancel(", THIS, hook("cancellingTask")),
                beforeReturn("cancel(", Step.ifTrue("cancelled")));
    }
}
