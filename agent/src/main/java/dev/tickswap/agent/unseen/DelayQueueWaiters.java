package dev.tickswap.agent.unseen;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.probe.Unseen;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.locks.AbstractQueuedSynchronizer.ConditionObject;
import java.util.concurrent.locks.LockSupport;

/**
 * Finds a thread that waits on a {@code DelayQueue}. Only its stack can tell, and taking a stack can pause the whole JVM.
 * So none is taken unless a {@code DelayQueue} has been made, each condition that threads wait on is looked at once, and
 * the looking ends with the first find.
 */
final class DelayQueueWaiters {
    private static final String FACILITY = "DelayQueue";
    /** Kafka's wheel keeps its buckets in a {@code DelayQueue}, and has a source of its own. */
    private static final String KAFKA = ".timer.SystemTimer";

    private static final int MAX_STACKS = 64;

    private final Set<Object> otherConditions = Collections.newSetFromMap(new WeakHashMap<>());
    /** Each look earns one more, for a program that keeps making new conditions. */
    private int stacksLeft = MAX_STACKS;

    void look(List<Thread> threads) {
        if (Fields.UNSAFE.shouldBeInitialized(DelayQueue.class)) {
            return;
        }
        stacksLeft = Math.min(MAX_STACKS, stacksLeft + 1);
        for (Thread thread : threads) {
            if (stacksLeft == 0 || Unseen.isListed(FACILITY)) {
                return;
            }
            Object blocker = LockSupport.getBlocker(thread);
            if (blocker != null && blocker.getClass() == ConditionObject.class && !otherConditions.contains(blocker)) {
                stacksLeft--;
                lookAt(thread, blocker);
            }
        }
    }

    private void lookAt(Thread thread, Object condition) {
        StackTraceElement[] stack = thread.getStackTrace();
        boolean waiting = false;
        for (int index = 0; index < stack.length - 1; index++) {
            String type = stack[index].getClassName();
            StackTraceElement caller = stack[index + 1];
            waiting |= type.equals(ConditionObject.class.getName());
            if (waiting
                    && type.equals(DelayQueue.class.getName())
                    && !caller.getClassName().equals(type)
                    && !caller.getClassName().endsWith(KAFKA)) {
                Unseen.note(
                        FACILITY,
                        UnseenScan.quote(thread) + " waits on one in " + caller.getClassName() + "."
                                + caller.getMethodName());
                return;
            }
        }
        // A thread that has moved on says nothing about the condition.
        if (waiting && LockSupport.getBlocker(thread) == condition) {
            otherConditions.add(condition);
        }
    }
}
