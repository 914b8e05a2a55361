package dev.tickswap.agent.source.quartz;

import static dev.tickswap.agent.weave.Edit.afterCall;
import static dev.tickswap.agent.weave.Edit.atCatch;
import static dev.tickswap.agent.weave.Edit.atEntry;
import static dev.tickswap.agent.weave.Edit.beforeCall;
import static dev.tickswap.agent.weave.Edit.beforeReturn;
import static dev.tickswap.agent.weave.Edit.onEscape;
import static dev.tickswap.agent.weave.Step.COPY;
import static dev.tickswap.agent.weave.Step.FALSE;
import static dev.tickswap.agent.weave.Step.KEEP;
import static dev.tickswap.agent.weave.Step.KEPT;
import static dev.tickswap.agent.weave.Step.THIS;
import static dev.tickswap.agent.weave.Step.TRUE;
import static dev.tickswap.agent.weave.Step.argument;
import static dev.tickswap.agent.weave.Step.field;
import static dev.tickswap.agent.weave.Step.hook;

import dev.tickswap.agent.source.library.LibraryPlan;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.ClassPlan;
import dev.tickswap.agent.weave.Edit;
import dev.tickswap.agent.weave.Step;
import java.util.List;

/** Where Quartz calls {@link QuartzHooks}. */
public final class QuartzPlan implements LibraryPlan {
    private static final String EXECUTE = "void Job.execute(JobExecutionContext)";
    private static final String UNQUEUE = "TreeSet.remove(Object)";
    private static final String INSERT = "DriverDelegate.insertTrigger(Connection,OperableTrigger,String,JobDetail)";
    private static final String COMPLETE = "triggeredJobComplete(Connection,";

    /** By the end a one-shot may have run, and its job be gone from the store. */
    private static final String STORE = "storeTrigger(OperableTrigger,boolean)";

    @Override
    public Bridge bridge() throws ReflectiveOperationException {
        return Bridge.forLibrary(QuartzHooks.class);
    }

    @Override
    public void adoptExisting() {
        EarlierSchedulers.adopt();
    }

    @Override
    public List<ClassPlan> classes() {
        Step scheduler = field("QuartzScheduler qs");
        return List.of(
                ClassPlan.of(
                                "quartz/core/QuartzScheduler",
                                "QuartzSchedulerResources resources",
                                "boolean isInStandbyMode()")
                        .with(
                                beforeReturn("<init>(", THIS, hook("created")),
                                atEntry("notifyTriggerListenersMisfired(Trigger)", THIS, argument(0), hook("misfired")),
                                atEntry("notifyJobListenersWasExecuted(", THIS, hook("afterRun")),
                                beforeReturn(
                                        "resetTriggerFromErrorState(TriggerKey)", THIS, argument(0), hook("reset")),
                                atEntry("shutdown(boolean)", THIS, hook("stopping")),
                                beforeReturn("shutdown(boolean)", THIS, hook("stopped"))),
                ClassPlan.of("quartz/core/JobRunShell")
                        .with(
                                beforeCall(Edit.ANYWHERE, EXECUTE, COPY, scheduler, hook("runStarts"))
                                        .single(),
                                onEscape(
                                        "initialize(QuartzScheduler)",
                                        COPY,
                                        scheduler,
                                        field("TriggerFiredBundle firedTriggerBundle"),
                                        hook("failedToStart")),
                                afterCall(Edit.ANYWHERE, EXECUTE, scheduler, hook("runEnds")),
                                atCatch(Edit.ANYWHERE, EXECUTE, COPY, scheduler, hook("runFails"))),
                ClassPlan.of(
                                "quartz/simpl/RAMJobStore",
                                "HashMap jobsByKey",
                                "Object lock",
                                "SchedulerSignaler signaler")
                        .with(
                                atEntry(STORE, THIS, argument(0), hook("jobClassToRecord"), KEEP),
                                beforeReturn(
                                        STORE, THIS, argument(0), KEPT, field("HashMap triggersByKey"), hook("stored")),
                                beforeCall("removeTrigger(TriggerKey,boolean)", UNQUEUE, COPY, THIS, hook("removed"))
                                        .single(),
                                beforeCall(
                                                "replaceTrigger(TriggerKey,OperableTrigger)",
                                                UNQUEUE,
                                                COPY,
                                                THIS,
                                                hook("removed"))
                                        .single()),
                ClassPlan.of("quartz/impl/jdbcjobstore/JobStoreSupport", "SchedulerSignaler schedSignaler")
                        .with(
                                beforeCall(
                                                "storeTrigger(Connection,OperableTrigger,",
                                                INSERT,
                                                COPY,
                                                THIS,
                                                argument(1),
                                                hook("inserting"))
                                        .single(),
                                beforeReturn(
                                        "boolean deleteTriggerAndChildren(Connection,TriggerKey)",
                                        COPY,
                                        THIS,
                                        argument(1),
                                        hook("deleted")),
                                atEntry(COMPLETE, TRUE, hook("completing")),
                                beforeReturn(COMPLETE, FALSE, hook("completing")),
                                onEscape(COMPLETE, FALSE, hook("completing"))),
                ClassPlan.of("quartz/core/QuartzSchedulerResources", "String name", "JobStore jobStore"),
                ClassPlan.of("quartz/core/SchedulerSignalerImpl", "QuartzScheduler sched"),
                ClassPlan.of(
                        "quartz/impl/JobExecutionContextImpl",
                        "JobDetail jobDetail",
                        "Trigger trigger",
                        "int numRefires",
                        "Date scheduledFireTime",
                        "Date nextFireTime"),
                ClassPlan.of("quartz/spi/TriggerFiredBundle", "JobDetail job", "OperableTrigger trigger"),
                ClassPlan.of("quartz/simpl/TriggerWrapper", "OperableTrigger trigger", "int state"),
                ClassPlan.of("quartz/simpl/JobWrapper", "JobDetail jobDetail"),
                ClassPlan.of("quartz/utils/Key", "String name", "String group"));
    }
}
