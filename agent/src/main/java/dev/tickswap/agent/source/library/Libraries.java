package dev.tickswap.agent.source.library;

import dev.tickswap.agent.internals.Members;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.SchedulerKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The libraries that the agent waits for, and the parts of the JDK that most programs never load. */
public final class Libraries {
    /** What the list of unseen facilities calls Spring's hooks if they cannot be woven. */
    public static final String SPRING = "failures and hand-offs of Spring's scheduled jobs";

    private Libraries() {}

    static Library[] all() {
        return new Library[] {
            new Library(
                    SchedulerKind.NETTY_LOOP,
                    "Netty's event loops",
                    "netty.EventLoopPlan",
                    "netty/",
                    "util/concurrent/AbstractScheduledEventExecutor",
                    "util/concurrent/SingleThreadEventExecutor",
                    "util/concurrent/ScheduledFutureTask",
                    "util/concurrent/PromiseTask",
                    "channel/nio/NioEventLoop",
                    "channel/nio/NioIoHandler",
                    "channel/epoll/EpollEventLoop",
                    "channel/epoll/EpollIoHandler",
                    "channel/kqueue/KQueueEventLoop",
                    "channel/kqueue/KQueueIoHandler"),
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
            new Library(
                    SchedulerKind.EXECUTOR,
                    SPRING,
                    "spring.SpringPlan",
                    "org/springframework/scheduling/",
                    "support/DelegatingErrorHandlingRunnable",
                    "support/ScheduledMethodRunnable",
                    "concurrent/SimpleAsyncTaskScheduler"),
            new Library(
                    SchedulerKind.EXECUTOR,
                    "errors that end a framework's timers",
                    "framework.FrameworkPlan",
                    "",
                    "vertx/core/impl/ContextImpl",
                    "vertx/core/impl/ContextBase",
                    "reactor/core/publisher/FluxInterval$IntervalRunnable",
                    "reactor/core/publisher/LambdaSubscriber",
                    "reactor/core/publisher/BaseSubscriber",
                    "reactor/core/publisher/LambdaMonoSubscriber",
                    // RxJava 2 and 3 differ only before this part.
                    "internal/operators/observable/ObservableInterval$IntervalObserver",
                    "internal/operators/flowable/FlowableInterval$IntervalSubscriber",
                    "internal/observers/LambdaObserver",
                    "internal/subscribers/LambdaSubscriber"),
            new Library(
                    SchedulerKind.FORK_JOIN,
                    null,
                    "forkjoin.ForkJoinPlan",
                    "java/util/concurrent/",
                    "DelayScheduler",
                    "DelayScheduler$ScheduledForkJoinTask"),
            new Library(
                    SchedulerKind.HTTP_CLIENT,
                    null,
                    "httpclient.HttpClientPlan",
                    "jdk/internal/net/http/",
                    "HttpClientImpl"),
        };
    }

    /** Weaves each library when it loads, or now if it is loaded. Call it once the registry is in use. */
    public static void watch(Options options) {
        Library[] libraries = all();
        for (Library library : libraries) {
            library.watch(options.records(library.kind));
        }
        Map<String, List<Class<?>>> loaded = new HashMap<>();
        for (Class<?> type : Members.instrumentation().getAllLoadedClasses()) {
            Module module = type.getModule();
            // Asking for the name of each class in java.base would slow the start.
            if (module == Object.class.getModule()
                    ? Runnable.class.isAssignableFrom(type)
                    : module != Libraries.class.getModule()) {
                String name = type.getName().replace('.', '/');
                for (Library library : libraries) {
                    if (library.covers(name)) {
                        loaded.putIfAbsent(library.plan, new ArrayList<>());
                        loaded.get(library.plan).add(type);
                    }
                }
            }
        }
        for (Library library : libraries) {
            library.weaveLoaded(loaded.getOrDefault(library.plan, List.of()));
        }
    }
}
