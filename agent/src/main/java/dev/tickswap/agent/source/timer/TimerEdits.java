package dev.tickswap.agent.source.timer;

import static dev.tickswap.agent.weave.Edit.afterCall;
import static dev.tickswap.agent.weave.Edit.afterGet;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforeFirstMonitor;
import static dev.tickswap.agent.weave.Edit.beforePut;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.beforeThrow;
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

/** Where {@code java.util} calls {@code TimerHooks}. */
final class TimerEdits {
    private static final Step QUEUE = field("queue", "Ljava/util/TaskQueue;");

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
                beforeCall(
                        "<init>(", "start", THIS, QUEUE, field("thread", "Ljava/util/TimerThread;"), hook("created")),
                afterGet("sched(", "newTasksMayBeScheduled", COPY, QUEUE, hook("admitting")),
                beforePut("sched(", "state", QUEUE, argument(0), hook("accepting")),
                beforeReturn("sched(", QUEUE, argument(0), argument(1), argument(2), hook("scheduled")),
                atEntry("cancel(", QUEUE, hook("cancelling")),
                atEntry("purge(", QUEUE, hook("isSwapped"), IF, QUEUE, hook("purge"), RETURN)));
        for (String method : List.of("schedule(Ljava/util/TimerTask;", "scheduleAtFixedRate(Ljava/util/TimerTask;")) {
            edits.add(beforeCall(method + "J", "sched", argument(0), Step.TRUE, hook("scheduling")));
            edits.add(beforeCall(method + "L", "sched", argument(0), Step.FALSE, hook("scheduling")));
        }
        return edits;
    }

    private static List<Edit> thread() {
        return List.of(
                beforeFirstMonitor("mainLoop(", QUEUE, hook("betweenLooks")),
                afterCall("mainLoop(", "getMin", QUEUE, field("newTasksMayBeScheduled", "Z"), hook("next")),
                afterCall("mainLoop(", "currentTimeMillis", QUEUE, hook("now")),
                afterCall("mainLoop(", "wait", QUEUE, hook("woke")),
                beforeCall("mainLoop(", "run", COPY, QUEUE, hook("running")),
                beforeReturn("run()", QUEUE, hook("ended")),
                beforeThrow("run()", COPY, QUEUE, hook("died")));
    }

    private static List<Edit> queue() {
        return List.of(
                atEntry("add(", THIS, argument(0), hook("add"), IF, RETURN),
                atEntry("removeMin(", THIS, hook("removeFirst"), IF, RETURN),
                atEntry("rescheduleMin(", THIS, argument(0), hook("rearmFirst"), IF, RETURN),
                atEntry("quickRemove(", THIS, hook("purging")),
                atEntry("clear(", THIS, hook("clearing")),
                beforeReturn("size(", THIS, hook("size")),
                beforeReturn("isEmpty(", THIS, hook("isEmpty")));
    }

    private static List<Edit> task() {
        return List.of(
                beforePut("<init>(", "lock", THIS, hook("newLock")),
                beforeReturn("cancel(", COPY, THIS, hook("cancelled")));
    }
}
