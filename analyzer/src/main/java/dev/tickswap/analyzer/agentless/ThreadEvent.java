package dev.tickswap.analyzer.agentless;

import dev.tickswap.core.event.Event;

/** What the JDK recorded of one thread. */
sealed interface ThreadEvent extends Event {
    /** Stands for a wait without a timeout, and for CPU time that a dump does not give. */
    long NONE = -1;

    Name thread();

    record Name(long id, String text) {}

    /** An event that shows where the thread was. */
    sealed interface Located extends ThreadEvent {
        Stack stack();
    }

    /**
     * A sleep, a park, a monitor wait or slow I/O. It is written when it ends.
     *
     * @param activity as {@code sleeping}
     * @param address of the object that the thread parked on; else 0
     * @param onQueueLock the thread waited for the lock of a scheduler's queue
     */
    record Blocked(
            long timeNanos,
            Name thread,
            Stack stack,
            long durationNanos,
            long timeoutNanos,
            String activity,
            long address,
            boolean onQueueLock)
            implements Located {
        long endNanos() {
            return timeNanos + durationNanos;
        }
    }

    record Sample(long timeNanos, Name thread, Stack stack, boolean inNative) implements Located {}

    /**
     * The thread's entry in a thread dump.
     *
     * @param state the name of a {@link Thread.State}
     * @param cpuNanos since the thread started
     */
    record Dumped(long timeNanos, Name thread, Stack stack, String state, long cpuNanos, long address)
            implements Located {
        boolean isSleeping() {
            return stack.frames().get(0).startsWith("java.lang.Thread.sleep");
        }

        /** A thread in a native call is runnable to the JVM, even while it waits for a socket. */
        boolean isComputing() {
            return state.equals("RUNNABLE") && stack.frames().get(0).contains(":");
        }
    }

    record Started(long timeNanos, Name thread, String kind, String site) implements ThreadEvent {}

    record Ended(long timeNanos, Name thread) implements ThreadEvent {}

    /** The thread used a millisecond of CPU or more since the last such event. */
    record UsedCpu(long timeNanos, Name thread) implements ThreadEvent {}
}
