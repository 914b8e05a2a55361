package dev.tickswap.agent.source.library;

import dev.tickswap.core.config.SchedulerKind;

/** A library that the agent waits for. It names its plan as text, so that none of it is loaded before it is needed. */
final class Library {
    final SchedulerKind kind;
    /** What the list of unseen timers calls it. */
    final String title;
    /** The name of its {@code LibraryPlan}, from the package {@code source} on. */
    final String plan;

    private final String folder;
    private final String[] classes;

    /**
     * Describes a library.
     *
     * @param folder the part of the woven classes' package that relocation keeps
     * @param classes the rest of their internal names
     */
    Library(SchedulerKind kind, String title, String plan, String folder, String... classes) {
        this.kind = kind;
        this.title = title;
        this.plan = plan;
        this.folder = folder;
        this.classes = classes;
    }

    static Library[] all() {
        return new Library[] {
            new Library(
                    SchedulerKind.NETTY_LOOP,
                    "Netty's event loops",
                    "netty.EventLoopPlan",
                    "netty/util/concurrent/",
                    "AbstractScheduledEventExecutor",
                    "SingleThreadEventExecutor",
                    "ScheduledFutureTask",
                    "PromiseTask"),
            new Library(
                    SchedulerKind.NETTY_WHEEL,
                    "Netty's HashedWheelTimer",
                    "netty.WheelPlan",
                    "netty/util/",
                    "HashedWheelTimer",
                    "HashedWheelTimer$Worker",
                    "HashedWheelTimer$HashedWheelBucket",
                    "HashedWheelTimer$HashedWheelTimeout"),
            new Library(
                    SchedulerKind.KAFKA,
                    "Kafka's SystemTimer",
                    "kafka.KafkaPlan",
                    "kafka/",
                    "server/util/timer/SystemTimer",
                    "server/util/timer/TimerTaskList",
                    // The earlier one, in Scala, which is only listed as unseen.
                    "utils/timer/SystemTimer"),
            new Library(
                    SchedulerKind.QUARTZ,
                    "Quartz's triggers",
                    "quartz.QuartzPlan",
                    "quartz/",
                    "core/QuartzScheduler",
                    "core/JobRunShell",
                    "simpl/RAMJobStore",
                    "impl/jdbcjobstore/JobStoreSupport"),
        };
    }

    /** Takes an internal name. It is asked of every class that the JVM loads, and so allocates nothing. */
    boolean weaves(String className) {
        for (String end : classes) {
            int start = className.length() - end.length() - folder.length();
            if (className.endsWith(end)
                    && className.startsWith(folder, start)
                    && (start == 0 || className.charAt(start - 1) == '/')) {
                return true;
            }
        }
        return false;
    }
}
