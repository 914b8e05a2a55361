package dev.tickswap.agent.source.spring;

import static dev.tickswap.agent.weave.Edit.atCatch;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.onEscape;
import static dev.tickswap.agent.weave.Step.COPY;
import static dev.tickswap.agent.weave.Step.THIS;
import static dev.tickswap.agent.weave.Step.hook;

import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.ClassEditor;
import dev.tickswap.agent.weave.Edit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where Spring calls {@link SpringHooks}. Spring's timers are an executor's, so this adds no scheduler. It uses the same
 * edits as the JDK's classes do, as Byte Buddy's advice would add much more to the start of every Spring application.
 */
public final class SpringSource {
    /** Wraps every job that Spring schedules, and gives its throwable to the error handler. */
    public static final String JOB = "org/springframework/scheduling/support/DelegatingErrorHandlingRunnable";
    /** Spring Boot's scheduler under virtual threads. It starts a thread for each run of a job. */
    public static final String SCHEDULER = "org/springframework/scheduling/concurrent/SimpleAsyncTaskScheduler";

    /** What the list of unseen facilities calls these if they cannot be woven. */
    public static final String FACILITY = "failures and hand-offs of Spring's scheduled jobs";

    private static @Nullable Bridge bridge;

    private SpringSource() {}

    /** Returns one of the two classes, woven. */
    public static synchronized byte[] weave(String name, byte[] original) throws ReflectiveOperationException {
        if (bridge == null) {
            bridge = Bridge.forAnyClass("TickswapSpringBridge")
                    .observing(SpringHooks.class)
                    .define();
        }
        List<Edit> edits = name.equals(JOB)
                ? List.of(
                        atEntry("run()", THIS, hook("starting")),
                        atCatch("run()", "run", COPY, THIS, hook("caught")),
                        beforeReturn("run()", THIS, hook("ended")),
                        onEscape("run()", THIS, hook("ended")))
                : List.of(beforeCall("lambda$scheduledTask$", "execute", COPY, hook("handingOff")));
        return ClassEditor.edit(original, edits, bridge);
    }
}
