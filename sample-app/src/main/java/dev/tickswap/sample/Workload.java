package dev.tickswap.sample;

import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Every workload: the healthy ones, then one named after each of the report's findings. */
enum Workload {
    TIMEOUTS("request deadlines, nearly all cancelled; size is requests a second"),
    DEEP_TIMEOUTS("the same with 300,000 pending from the start; size is requests a second"),
    IDLE_CONNECTIONS("a loopback server that closes clients silent for 15 s; size is connections"),
    HEARTBEATS("clients beat every 5 s and are dropped 10 s after the last; size is clients"),
    MIXED("8 threads add delays of up to 2 s beside periodic tasks; size is timers"),
    BURST("timers 1 ms apart, and 100 due within 100 ms; size is timers"),
    LOOK_ALIKES("sound uses of pools that resemble findings (executor only)", Api.EXECUTOR),
    BLOCKED_BY_TASK("a 25 ms heartbeat shares one thread with a 400 ms job"),
    CATCH_UP_BURST("the same at a fixed rate, so the missed beats run back to back"),
    STUCK_TASK("a task never returns"),
    CANCELLED_RETAINED("hour-long timeouts are cancelled and stay queued; size is timeouts"),
    PERIODIC_TASK_DIED("a periodic task throws and never runs again (executor only)", Api.EXECUTOR),
    TIMER_DIED("a task's exception ends its Timer (timer only)", Api.TIMER),
    SCHEDULER_LEAK("one call site makes schedulers and shuts none down; size is schedulers"),
    LATE_FROM_PAUSES("full collections hold timers up; size is live objects"),
    CLOCK_STEP("the wall clock steps under a Timer (timer only; needs libfaketime)", Api.TIMER),
    CASCADE_HEAVY("delays of 1 to 3 s, for a wheel with too fine a tick; size is timers"),
    QUEUE_CONTENTION("8 threads schedule and cancel flat out; size is timers"),
    QUEUE_STALLED("afterExecute blocks each worker (executor only)", Api.EXECUTOR),
    PROCESS_STALLED("a shell stops the whole process for 2 s (needs sh and kill)"),
    TASK_OVERRUNS("a task that is due every 200 ms often takes 700 ms"),
    TASK_FAILING("one-shots throw into futures that nobody reads (executor only)", Api.EXECUTOR),
    PERIODIC_DUPLICATES("each reconnect starts one more keep-alive"),
    QUEUE_GROWING("failed calls never cancel their timeouts; size is calls a second"),
    BUSY_POLLING("idle producers flush every millisecond; size is producers"),
    SHUTDOWN_DELAYED("a far-off task keeps a pool from terminating (executor only)", Api.EXECUTOR),
    REJECTED_AFTER_SHUTDOWN("one client closes a scheduler that others still use"),
    BLOCKS_EXIT("a scheduler's thread keeps the JVM up after main"),
    WORKER_OVERLOADED("periodic probes share one phase, and queue up in each period; size is probes"),
    REARM_STORM("tasks schedule themselves twice, at once, or too early (executor only)", Api.EXECUTOR),
    IDLE_WAKEUPS("a pool of core size 0 waits for a far-off task (executor only)", Api.EXECUTOR),
    COARSE_TICK("a 30 ms renewal, for a scheduler that wakes only at coarse ticks"),
    SLOW_CANCEL("cancelled wrappers are searched for in a deep queue (executor only)", Api.EXECUTOR);

    private final String summary;
    private final @Nullable Api onlyApi;

    Workload(String summary) {
        this(summary, null);
    }

    Workload(String summary, @Nullable Api onlyApi) {
        this.summary = summary;
        this.onlyApi = onlyApi;
    }

    String summary() {
        return summary;
    }

    boolean runsOn(Api api) {
        return onlyApi == null || onlyApi == api;
    }

    /** Runs to the end, and says in a phrase what happened. */
    String perform(Run run) throws InterruptedException, IOException {
        return switch (this) {
            case TIMEOUTS -> Timeouts.perform(run);
            case DEEP_TIMEOUTS -> DeepTimeouts.perform(run);
            case IDLE_CONNECTIONS -> IdleConnections.perform(run);
            case HEARTBEATS -> Heartbeats.perform(run);
            case MIXED -> Mixed.perform(run);
            case BURST -> Burst.perform(run);
            case LOOK_ALIKES -> LookAlikes.perform(run);
            case BLOCKED_BY_TASK -> SharedThread.perform(run, Scheduler.Repeat.FIXED_DELAY);
            case CATCH_UP_BURST -> SharedThread.perform(run, Scheduler.Repeat.FIXED_RATE);
            case STUCK_TASK -> StuckTask.perform(run);
            case CANCELLED_RETAINED -> CancelledRetained.perform(run);
            case PERIODIC_TASK_DIED -> PeriodicTaskDied.perform(run);
            case TIMER_DIED -> TimerDied.perform(run);
            case SCHEDULER_LEAK -> SchedulerLeak.perform(run);
            case LATE_FROM_PAUSES -> LateFromPauses.perform(run);
            case CLOCK_STEP -> ClockStep.perform(run);
            case CASCADE_HEAVY -> CascadeHeavy.perform(run);
            case QUEUE_CONTENTION -> QueueContention.perform(run);
            case QUEUE_STALLED -> QueueStalled.perform(run);
            case PROCESS_STALLED -> ProcessStalled.perform(run);
            case TASK_OVERRUNS -> TaskOverruns.perform(run);
            case TASK_FAILING -> TaskFailing.perform(run);
            case PERIODIC_DUPLICATES -> PeriodicDuplicates.perform(run);
            case QUEUE_GROWING -> QueueGrowing.perform(run);
            case BUSY_POLLING -> BusyPolling.perform(run);
            case SHUTDOWN_DELAYED -> ShutdownDelayed.perform(run);
            case REJECTED_AFTER_SHUTDOWN -> RejectedAfterShutdown.perform(run);
            case BLOCKS_EXIT -> BlocksExit.perform(run);
            case WORKER_OVERLOADED -> Herd.perform(run);
            case REARM_STORM -> RearmStorm.perform(run);
            case IDLE_WAKEUPS -> IdleWakeups.perform(run);
            case COARSE_TICK -> CoarseTick.perform(run);
            case SLOW_CANCEL -> SlowCancel.perform(run);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
