package dev.tickswap.analyzer.export;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;
import java.io.IOException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which columns each event fills. */
final class Rows {
    /** Takes one row at a time. A column that is not put, or is put null or empty text, is null. */
    interface Sink {
        /** Begins a row with the columns that every event has. */
        Sink start(String name, Event event) throws IOException;

        Sink put(Column column, long value) throws IOException;

        Sink put(Column column, boolean value) throws IOException;

        Sink put(Column column, @Nullable String value) throws IOException;

        void end() throws IOException;
    }

    private static final JsonMapper DETAILS = new JsonMapper();

    private Rows() {}

    /** Writes the event's row. Those that describe the file rather than the JVM have none. */
    static void write(Event event, Sink row) throws IOException {
        if (event instanceof Event.Add add) {
            add(add, row);
        } else if (event instanceof Event.Fire fire) {
            fire(fire, row);
        } else if (event instanceof Event.Cancel cancel) {
            cancel(cancel, row);
        } else if (event instanceof Event.Cascade cascade) {
            cascade(cascade, row);
        } else if (event instanceof Event.Stats stats) {
            stats(stats, row);
        } else if (event instanceof Event.Created created) {
            created(created, row);
        } else if (event instanceof Event.Ended ended) {
            row.start("tickswap.SchedulerEnded", event)
                    .put(Column.SCHEDULER_ID, ended.schedulerId())
                    .put(Column.STATE, ended.state().toString())
                    .end();
        } else if (event instanceof Event.Failure failure) {
            failure(failure, row);
        } else if (event instanceof Event.ClockStep step) {
            row.start("tickswap.ClockStep", event)
                    .put(Column.SCHEDULER_ID, step.schedulerId())
                    .put(Column.STEP_NANOS, step.stepNanos())
                    .end();
        } else if (event instanceof Event.Agent agent) {
            agent(agent, row);
        } else if (event instanceof Event.ProcessCpu cpu) {
            row.start("tickswap.ProcessCpu", event)
                    .put(Column.CPU_NANOS, cpu.cpuNanos())
                    .end();
        } else if (event instanceof Event.TaskSite site) {
            row.start("tickswap.TaskSite", event)
                    .put(Column.TASK, site.task())
                    .put(Column.SITE, site.site())
                    .end();
        } else if (event instanceof Event.Pause pause) {
            row.start(pause.collector() ? "jdk.GCPhasePause" : "jdk.Safepoint", event)
                    .put(Column.DURATION_NANOS, pause.durationNanos())
                    .put(Column.NAME, pause.name())
                    .end();
        } else if (event instanceof Event.Collector collector) {
            row.start("jdk.GCConfiguration", event)
                    .put(Column.NAME, collector.name())
                    .end();
        } else if (event instanceof Event.DataLoss loss) {
            row.start("jdk.DataLoss", event)
                    .put(Column.LOST_BYTES, loss.bytes())
                    .end();
        } else if (event instanceof Event.EngineChanged change) {
            change(change, row);
        } else if (event instanceof Event.CallCost call) {
            row.start("tickswap.CallCost", event)
                    .put(Column.SCHEDULER_ID, call.schedulerId())
                    .put(Column.CALL, call.call().toString())
                    .put(Column.COST_NANOS, call.costNanos())
                    .put(Column.WEIGHT, call.weight())
                    .end();
        } else if (event instanceof Event.Unseen unseen) {
            row.start("tickswap.Unseen", event)
                    .put(Column.NAME, unseen.name())
                    .put(Column.EVIDENCE, unseen.evidence())
                    .end();
        } else if (event instanceof Event.AllocationStall stall) {
            row.start("jdk.ZAllocationStall", event)
                    .put(Column.DURATION_NANOS, stall.durationNanos())
                    .end();
        } else if (event instanceof Event.Raw raw) {
            evidence(raw, row);
        }
    }

    private static void change(Event.EngineChanged event, Sink row) throws IOException {
        row.start("tickswap.EngineChanged", event)
                .put(Column.DURATION_NANOS, event.durationNanos())
                .put(Column.SCHEDULER_ID, event.schedulerId())
                .put(Column.GENERATION, event.generation())
                .put(Column.FROM_ENGINE, event.fromEngine())
                .put(Column.ENGINE, event.engine())
                .put(Column.TICK_NANOS, event.tickNanos())
                .put(Column.CAUSE, event.cause().toString())
                .put(Column.REASON, event.reason())
                .put(Column.TASKS, event.tasks())
                .put(Column.DROPPED, event.dropped())
                .put(Column.LONGEST_STALL_NANOS, event.longestStallNanos())
                .end();
    }

    /** These are rare and have dozens of fields between them, which as columns would widen every row of a CSV file. */
    private static void evidence(Event.Raw event, Sink row) throws IOException {
        row.start(event.type(), event).put(Column.DURATION_NANOS, event.durationNanos());
        if (event.fields().get("schedulerId") instanceof Long schedulerId) {
            row.put(Column.SCHEDULER_ID, schedulerId);
        }
        if (event.fields().get("task") instanceof String task) {
            row.put(Column.TASK, task);
        }
        row.put(Column.DETAILS, DETAILS.writeValueAsString(event.fields())).end();
    }

    /** Only an event that stands for several has a weight. */
    private static void end(Sink row, int weight) throws IOException {
        if (weight > 1) {
            row.put(Column.WEIGHT, weight);
        }
        row.end();
    }

    private static void add(Event.Add event, Sink row) throws IOException {
        row.start("tickswap.TimerAdd", event)
                .put(Column.SCHEDULER_ID, event.schedulerId())
                .put(Column.TIMER_ID, event.timerId())
                .put(Column.TASK, event.task())
                .put(Column.DELAY_NANOS, event.delayNanos())
                .put(Column.PERIOD_NANOS, event.periodNanos())
                .put(Column.FIXED_RATE, event.fixedRate());
        end(row, event.weight());
    }

    private static void fire(Event.Fire event, Sink row) throws IOException {
        row.start("tickswap.TimerFire", event)
                .put(Column.DURATION_NANOS, event.runNanos())
                .put(Column.SCHEDULER_ID, event.schedulerId())
                .put(Column.TIMER_ID, event.timerId())
                .put(Column.TASK, event.task())
                .put(Column.PERIOD_NANOS, event.periodNanos())
                .put(Column.FIXED_RATE, event.fixedRate())
                .put(Column.SKEW_NANOS, event.skewNanos())
                .put(Column.BUSY_NANOS, event.busyNanos())
                .put(Column.FREE_FOR_NANOS, event.freeForNanos())
                .put(Column.BLOCKED_BY, event.blockedBy())
                .put(Column.BLOCKED_FOR_NANOS, event.blockedForNanos())
                .put(Column.TICK_DELAY_NANOS, event.tickDelayNanos())
                .put(Column.CLOCK_STEP_NANOS, event.clockStepNanos());
        if (event.handOffNanos() > 0) {
            row.put(Column.HAND_OFF_NANOS, event.handOffNanos());
        }
        if (event.outsideSample()) {
            row.put(Column.OUTSIDE_SAMPLE, true);
        }
        end(row, event.outsideSample() ? 0 : event.weight());
    }

    private static void cancel(Event.Cancel event, Sink row) throws IOException {
        row.start("tickswap.TimerCancel", event)
                .put(Column.SCHEDULER_ID, event.schedulerId())
                .put(Column.TIMER_ID, event.timerId())
                .put(Column.TASK, event.task())
                .put(Column.RETAINED, event.retained());
        end(row, event.weight());
    }

    private static void cascade(Event.Cascade event, Sink row) throws IOException {
        row.start("tickswap.TimerCascade", event)
                .put(Column.DURATION_NANOS, event.durationNanos())
                .put(Column.SCHEDULER_ID, event.schedulerId())
                .put(Column.LEVEL, event.level())
                .put(Column.MOVED, event.moved());
        end(row, event.weight());
    }

    private static void created(Event.Created event, Sink row) throws IOException {
        row.start("tickswap.SchedulerCreated", event)
                .put(Column.SCHEDULER_ID, event.schedulerId())
                .put(Column.KIND, event.kind().toString())
                .put(Column.CREATED_AT, event.createdAt())
                .put(Column.ENGINE, event.engine())
                .end();
    }

    private static void failure(Event.Failure event, Sink row) throws IOException {
        row.start("tickswap.TaskFailed", event)
                .put(Column.SCHEDULER_ID, event.schedulerId())
                .put(Column.TIMER_ID, event.timerId())
                .put(Column.TASK, event.task())
                .put(Column.EXCEPTION, event.exception())
                .put(Column.ROOT_CAUSE, event.rootCause())
                .put(Column.PERIODIC, event.periodic())
                .put(Column.TIMER_DIED, event.timerDied())
                .put(Column.FAILED_MILLIS, event.failedEpochMillis());
        if (event.handled()) {
            row.put(Column.HANDLED, true);
        }
        end(row, event.weight());
    }

    private static void agent(Event.Agent event, Sink row) throws IOException {
        row.start("tickswap.Agent", event)
                .put(Column.FORMAT_VERSION, event.formatVersion())
                .put(Column.AGENT_VERSION, event.agentVersion())
                .put(Column.OPTIONS, event.options())
                .put(Column.ATTACHED, event.attached())
                .put(Column.STARTED_MILLIS, event.startedEpochMillis())
                .put(Column.HOST, event.host())
                .put(Column.PID, event.pid())
                .put(Column.JAVA_VERSION, event.javaVersion())
                .put(Column.FORGOTTEN_SCHEDULERS, event.forgotten().schedulers())
                .put(Column.FORGOTTEN_ADDED, event.forgotten().added())
                .put(Column.FORGOTTEN_FIRED, event.forgotten().fired())
                .put(Column.FORGOTTEN_CANCELLED, event.forgotten().cancelled());
        if (event.formatVersion() > 1) {
            row.put(Column.LOST_REPORTS, event.lostReports()).put(Column.NO_EFFECT, String.join(" ", event.noEffect()));
        }
        row.end();
    }

    private static void stats(Event.Stats event, Sink row) throws IOException {
        row.start("tickswap.SchedulerStats", event)
                .put(Column.SCHEDULER_ID, event.schedulerId())
                .put(Column.NAME, event.name())
                .put(Column.KIND, event.kind().toString())
                .put(Column.CREATED_AT, event.createdAt())
                .put(Column.CREATED_MILLIS, event.createdEpochMillis())
                .put(Column.STATE, event.state().toString());
        Setup setup = event.setup();
        row.put(Column.ENGINE, setup.engine())
                .put(Column.REQUESTED_ENGINE, setup.requestedEngine())
                .put(Column.ENGINE_REASON, setup.engineReason())
                .put(Column.TICK_NANOS, setup.tickNanos())
                .put(Column.SLOTS, setup.slots())
                .put(Column.WAKE, setup.wake())
                .put(Column.CANCEL, setup.cancel())
                .put(Column.TIMER_CLOCK, setup.timerClock())
                .put(Column.SAMPLE, setup.sample())
                .put(Column.REMOVE_ON_CANCEL, setup.removeOnCancel());
        Totals totals = event.totals();
        row.put(Column.ADDED, totals.added())
                .put(Column.FIRED, totals.fired())
                .put(Column.CANCELLED, totals.cancelled())
                .put(Column.FAILED, totals.failed())
                .put(Column.REJECTED, totals.rejected())
                .put(Column.WAKEUPS, totals.wakeups())
                .put(Column.LOCK_WAITS, totals.lockWaits())
                .put(Column.LOCK_WAIT_NANOS, totals.lockWaitNanos());
        row.put(Column.DEPTH, event.depth())
                .put(Column.CANCELLED_HELD, event.cancelledHeld())
                .put(Column.PEAK_DEPTH, event.peakDepth())
                .put(Column.MAX_SKEW_NANOS, event.maxSkewNanos())
                .put(Column.LEVELS, event.levels().stream().map(String::valueOf).collect(Collectors.joining("/")))
                .put(Column.RUNNING, event.running());
        Event.Stats.Run run = event.longestRun();
        if (run != null) {
            row.put(Column.RUNNING_TASK, run.task())
                    .put(Column.RUNNING_TIMER_ID, run.timerId())
                    .put(Column.RUNNING_FOR_NANOS, run.forNanos())
                    .put(Column.RUNNING_THREAD, run.thread());
        }
        // Format 1 has no generations.
        if (event.generationStartEpochMillis() != 0) {
            row.put(Column.GENERATION, event.generation())
                    .put(Column.GENERATION_START_MILLIS, event.generationStartEpochMillis())
                    .put(Column.AUTO_TICK, setup.autoTick())
                    .put(Column.LOST_REPORTS, event.lostReports());
        }
        row.end();
    }
}
