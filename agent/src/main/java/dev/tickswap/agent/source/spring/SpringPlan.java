package dev.tickswap.agent.source.spring;

import static dev.tickswap.agent.weave.Edit.atCatch;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.onEscape;
import static dev.tickswap.agent.weave.Step.COPY;
import static dev.tickswap.agent.weave.Step.KEEP;
import static dev.tickswap.agent.weave.Step.KEPT;
import static dev.tickswap.agent.weave.Step.THIS;
import static dev.tickswap.agent.weave.Step.hook;

import dev.tickswap.agent.source.library.LibraryPlan;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.ClassPlan;
import java.util.List;

/** Where Spring calls {@link SpringHooks}. Spring's timers are an executor's, so this adds no scheduler. */
public final class SpringPlan implements LibraryPlan {
    /** Wraps every job that Spring schedules, and gives its throwable to the error handler. */
    static final String JOB = "org/springframework/scheduling/support/DelegatingErrorHandlingRunnable";

    /** A {@code @Scheduled} method. Early versions of 6.1 hand it off as it is. */
    static final String METHOD = "org/springframework/scheduling/support/ScheduledMethodRunnable";

    /** Spring Boot's scheduler under virtual threads, which older versions lack. It starts a thread for each run of a job. */
    private static final String SCHEDULER = "org/springframework/scheduling/concurrent/SimpleAsyncTaskScheduler";

    @Override
    public Bridge bridge() throws ReflectiveOperationException {
        return Bridge.forLibrary(SpringHooks.class);
    }

    @Override
    public List<ClassPlan> classes() {
        return List.of(
                ClassPlan.of(JOB)
                        .with(
                                atEntry("run()", THIS, hook("starting"), KEEP),
                                atCatch("run()", "run", COPY, hook("caught")),
                                beforeReturn("run()", KEPT, hook("ended")),
                                onEscape("run()", KEPT, hook("ended"))),
                ClassPlan.of(METHOD)
                        .with(
                                atEntry("run()", THIS, hook("starting"), KEEP),
                                beforeReturn("run()", KEPT, hook("ended")),
                                onEscape("run()", COPY, KEPT, hook("escaped"))),
                ClassPlan.of(SCHEDULER).with(beforeCall("lambda$scheduledTask$", "execute", COPY, hook("handingOff"))));
    }

    @Override
    public boolean isAllOrNothing() {
        return false;
    }
}
