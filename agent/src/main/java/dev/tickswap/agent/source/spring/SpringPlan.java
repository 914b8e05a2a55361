package dev.tickswap.agent.source.spring;

import static dev.tickswap.agent.weave.Edit.atCatch;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.onEscape;
import static dev.tickswap.agent.weave.Step.COPY;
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
                                atEntry("run()", THIS, hook("starting")),
                                atCatch("run()", "run", COPY, THIS, hook("caught")),
                                beforeReturn("run()", THIS, hook("ended")),
                                onEscape("run()", THIS, hook("ended"))),
                ClassPlan.of(SCHEDULER).with(beforeCall("lambda$scheduledTask$", "execute", COPY, hook("handingOff"))));
    }

    @Override
    public boolean isAllOrNothing() {
        return false;
    }
}
