package dev.tickswap.agent.source.quartz;

import dev.tickswap.agent.weave.advice.ClassPlan;
import dev.tickswap.agent.weave.advice.LibraryPlan;
import dev.tickswap.agent.weave.advice.Tap;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Where Quartz calls {@link QuartzHooks}. */
public final class QuartzPlan implements LibraryPlan {
    private static final String EXECUTE = "void Job.execute(JobExecutionContext)";
    private static final String UNQUEUE = "boolean TreeSet.remove(Object)";

    @Override
    public Class<?> hooks() {
        return QuartzHooks.class;
    }

    @Override
    public List<ClassPlan> classes() {
        return List.of(
                ClassPlan.of("quartz/core/QuartzScheduler")
                        .needs("QuartzSchedulerResources resources", "boolean isInStandbyMode()")
                        .advise("void <init>(..)", Construct.class)
                        .advise("void notifyTriggerListenersMisfired(Trigger)", Misfire.class)
                        .advise("void shutdown(boolean)", Shutdown.class),
                ClassPlan.of("quartz/core/JobRunShell")
                        .needs("QuartzScheduler qs")
                        .tap(Tap.beforeCall(EXECUTE, "runStarts"))
                        .tap(Tap.afterCall(EXECUTE, "runEnds"))
                        .tap(Tap.whenThrown(EXECUTE, "runFails")),
                ClassPlan.of("quartz/simpl/RAMJobStore")
                        .needs(
                                "HashMap jobsByKey",
                                "HashMap triggersByKey",
                                "Object lock",
                                "SchedulerSignaler signaler")
                        .advise("void storeTrigger(OperableTrigger,boolean)", Store.class)
                        .tap(Tap.beforeCall(UNQUEUE, "removed").in("boolean removeTrigger(TriggerKey,boolean)"))
                        .tap(Tap.beforeCall(UNQUEUE, "removed")
                                .in("boolean replaceTrigger(TriggerKey,OperableTrigger)")),
                ClassPlan.of("quartz/impl/jdbcjobstore/JobStoreSupport")
                        .needs("SchedulerSignaler schedSignaler")
                        .tap(Tap.beforeCall(
                                        "int DriverDelegate.insertTrigger(Connection,OperableTrigger,String,JobDetail)",
                                        "inserting")
                                .in("void storeTrigger(Connection,OperableTrigger,..)"))
                        .advise("boolean deleteTriggerAndChildren(Connection,TriggerKey)", Delete.class)
                        .advise("void triggeredJobComplete(Connection,..)", Complete.class),
                ClassPlan.of("quartz/core/QuartzSchedulerResources").needs("String name", "JobStore jobStore"),
                ClassPlan.of("quartz/core/SchedulerSignalerImpl").needs("QuartzScheduler sched"),
                ClassPlan.of("quartz/impl/JobExecutionContextImpl")
                        .needs("JobDetail jobDetail", "Trigger trigger", "int numRefires")
                        .needs("Date scheduledFireTime", "Date nextFireTime"),
                ClassPlan.of("quartz/simpl/TriggerWrapper").needs("OperableTrigger trigger", "int state"),
                ClassPlan.of("quartz/simpl/JobWrapper").needs("JobDetail jobDetail"),
                ClassPlan.of("quartz/utils/Key").needs("String name", "String group"));
    }

    static final class Construct {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object scheduler) {
            QuartzHooks.created(scheduler);
        }
    }

    static final class Misfire {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.This Object scheduler, @Advice.Argument(0) Object trigger) {
            QuartzHooks.misfired(scheduler, trigger);
        }
    }

    static final class Shutdown {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.This Object scheduler) {
            QuartzHooks.stopping(scheduler);
        }

        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object scheduler) {
            QuartzHooks.stopped(scheduler);
        }
    }

    /** By the end a one-shot may have run, and its job be gone from the store. */
    static final class Store {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static @Nullable Object enter(@Advice.This Object store, @Advice.Argument(0) Object trigger) {
            return QuartzHooks.jobClassToRecord(store, trigger);
        }

        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(
                @Advice.This Object store,
                @Advice.Argument(0) Object trigger,
                @Advice.Enter @Nullable Object jobClass,
                @Advice.FieldValue("triggersByKey") Object triggers) {
            QuartzHooks.stored(store, trigger, jobClass, triggers);
        }
    }

    static final class Delete {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object store, @Advice.Argument(1) Object key, @Advice.Return boolean deleted) {
            if (deleted) {
                QuartzHooks.deleted(store, key);
            }
        }
    }

    static final class Complete {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter() {
            QuartzHooks.completing(true);
        }

        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
        static void exit() {
            QuartzHooks.completing(false);
        }
    }
}
