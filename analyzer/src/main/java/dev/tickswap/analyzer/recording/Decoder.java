package dev.tickswap.analyzer.recording;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** The one place that knows the names of JFR events and their fields. Each is for one thread. */
public final class Decoder {
    /** The newest format version that this class knows in full. */
    public static final int FORMAT_VERSION = 1;

    /** The events, other than those of single timers, that are of use. */
    static final List<String> CONTEXT = List.of(
            "tickswap.TimerCascade",
            "tickswap.SchedulerStats",
            "tickswap.SchedulerCreated",
            "tickswap.SchedulerEnded",
            "tickswap.TaskFailed",
            "tickswap.ClockStep",
            "tickswap.Agent",
            "tickswap.ProcessCpu",
            "tickswap.TaskSite",
            "jdk.GCPhasePause",
            "jdk.SafepointBegin",
            "jdk.SafepointEnd",
            "jdk.ExecuteVMOperation",
            "jdk.GCConfiguration",
            "jdk.DataLoss",
            "jdk.ActiveRecording");

    private final Row adds = new Row("schedulerId", "timerId", "task", "delay", "period", "fixedRate");
    private final Row cancels = new Row("schedulerId", "timerId", "task", "retained");
    private final Row fires = new Row(
            "schedulerId",
            "timerId",
            "task",
            "skew",
            "period",
            "fixedRate",
            "busy",
            "freeFor",
            "blockedBy",
            "blockedFor",
            "tickDelay",
            "clockStep");
    private final long shiftNanos;

    public Decoder() {
        this(0);
    }

    /** Moves every event in time by {@code shiftNanos}. */
    Decoder(long shiftNanos) {
        this.shiftNanos = shiftNanos;
    }

    /** The typed form of an event from a file or a live stream, or null if it is of no use to us. */
    public @Nullable Event decode(RecordedEvent event) {
        Event timer = timer(event);
        return timer != null ? timer : context(event);
    }

    /** An add, a fire or a cancel; else null. */
    @Nullable
    Event timer(RecordedEvent event) {
        return switch (event.getEventType().getName()) {
            case "tickswap.TimerAdd" -> add(adds.of(event), time(event));
            case "tickswap.TimerFire" -> fire(fires.of(event), time(event), duration(event));
            case "tickswap.TimerCancel" -> cancel(cancels.of(event), time(event));
            default -> null;
        };
    }

    private long time(RecordedEvent event) {
        Instant start = event.getStartTime();
        return start.getEpochSecond() * 1_000_000_000L + start.getNano() + shiftNanos;
    }

    /** One of {@link #CONTEXT}; else null. */
    @Nullable
    Event context(RecordedEvent event) {
        long time = time(event);
        return switch (event.getEventType().getName()) {
            case "tickswap.TimerCascade" ->
                new Event.Cascade(
                        time, scheduler(event), duration(event), (int) event.getLong("level"), event.getLong("moved"));
            case "tickswap.SchedulerStats" -> stats(event, time);
            case "tickswap.SchedulerCreated" ->
                new Event.Created(
                        time, scheduler(event), text(event, "kind"), text(event, "createdAt"), text(event, "engine"));
            case "tickswap.SchedulerEnded" -> new Event.Ended(time, scheduler(event), text(event, "state"));
            case "tickswap.TaskFailed" -> failure(event, time);
            case "tickswap.ClockStep" -> new Event.ClockStep(time, scheduler(event), event.getLong("step"));
            case "tickswap.Agent" -> agent(event, time);
            case "tickswap.ProcessCpu" -> new Event.ProcessCpu(time, event.getLong("cpuTime"));
            case "tickswap.TaskSite" -> new Event.TaskSite(time, text(event, "task"), text(event, "site"));
            case "jdk.GCPhasePause" -> new Event.Pause(time, duration(event), true, text(event, "name"));
            case "jdk.SafepointBegin", "jdk.SafepointEnd" -> new Event.Pause(time, duration(event), false, "safepoint");
            case "jdk.ExecuteVMOperation" ->
                event.getBoolean("safepoint")
                        ? new Event.Pause(time, duration(event), false, text(event, "operation"))
                        : null;
            case "jdk.GCConfiguration" ->
                new Event.Collector(
                        time, (text(event, "youngCollector") + "/" + text(event, "oldCollector")).replace("N/A/", ""));
            case "jdk.DataLoss" -> new Event.DataLoss(time, event.getLong("amount"));
            case "jdk.ActiveRecording" ->
                new Event.ActiveRecording(time, event.getLong("recordingStart"), optionalText(event, "destination"));
            default -> null;
        };
    }

    private static Event add(Row row, long time) {
        return new Event.Add(
                time, row.nextLong(), row.nextLong(), task(row), row.nextLong(), row.nextLong(), row.nextBoolean());
    }

    private static Event fire(Row row, long time, long runNanos) {
        return new Event.Fire(
                time,
                row.nextLong(),
                row.nextLong(),
                task(row),
                runNanos,
                row.nextLong(),
                row.nextLong(),
                row.nextBoolean(),
                row.nextLong(),
                row.nextLong(),
                row.nextText(),
                row.nextLong(),
                row.nextLong(),
                row.nextLong());
    }

    private static Event cancel(Row row, long time) {
        return new Event.Cancel(time, row.nextLong(), row.nextLong(), task(row), row.nextBoolean());
    }

    private static String task(Row row) {
        return requireNonNullElse(row.nextText(), Event.UNKNOWN);
    }

    private static Event stats(RecordedEvent event, long time) {
        Setup setup = new Setup(
                text(event, "engine"),
                text(event, "requestedEngine"),
                optionalText(event, "engineReason"),
                event.getLong("tick"),
                optionalText(event, "slots"),
                text(event, "wake"),
                text(event, "cancel"),
                text(event, "timerClock"),
                (int) Math.max(1, event.getLong("sample")),
                event.getBoolean("removeOnCancel"));
        Totals totals = new Totals(
                event.getLong("added"),
                event.getLong("fired"),
                event.getLong("cancelled"),
                event.getLong("failed"),
                event.getLong("rejected"),
                event.getLong("wakeups"),
                event.getLong("lockWaits"),
                event.getLong("lockWaitTime"));
        String levels = optionalText(event, "levels");
        long running = event.getLong("running");
        return new Event.Stats(
                time,
                scheduler(event),
                text(event, "name"),
                text(event, "kind"),
                text(event, "createdAt"),
                event.getLong("createdTime"),
                requireNonNullElse(optionalText(event, "state"), "running"),
                setup,
                totals,
                event.getLong("depth"),
                event.getLong("cancelledHeld"),
                event.getLong("peakDepth"),
                event.getLong("maxSkew"),
                levels == null || levels.isEmpty()
                        ? List.of()
                        : Arrays.stream(levels.split("/")).map(Long::valueOf).toList(),
                running,
                running == 0
                        ? null
                        : new Event.Stats.Run(
                                text(event, "runningTask"),
                                event.getLong("runningTimerId"),
                                event.getLong("runningFor"),
                                text(event, "runningThread")));
    }

    private static Event failure(RecordedEvent event, long time) {
        String exception = text(event, "exception");
        return new Event.Failure(
                time,
                scheduler(event),
                event.getLong("timerId"),
                text(event, "task"),
                exception,
                requireNonNullElse(optionalText(event, "rootCause"), exception),
                event.getBoolean("periodic"),
                event.getBoolean("timerDied"),
                event.getLong("failedAt"));
    }

    private static Event agent(RecordedEvent event, long time) {
        return new Event.Agent(
                time,
                (int) event.getLong("formatVersion"),
                text(event, "agentVersion"),
                requireNonNullElse(optionalText(event, "options"), ""),
                event.getBoolean("attached"),
                event.getLong("startedAt"),
                text(event, "host"),
                event.getLong("pid"),
                text(event, "javaVersion"),
                event.getLong("forgottenSchedulers"),
                Totals.of(
                        event.getLong("forgottenAdded"),
                        event.getLong("forgottenFired"),
                        event.getLong("forgottenCancelled")));
    }

    private static long scheduler(RecordedEvent event) {
        return event.getLong("schedulerId");
    }

    private static long duration(RecordedEvent event) {
        return Math.max(0, event.getDuration().toNanos());
    }

    private static String text(RecordedEvent event, String field) {
        return requireNonNullElse(optionalText(event, field), Event.UNKNOWN);
    }

    /** Not {@code getString}, which searches for the field twice. */
    private static @Nullable String optionalText(RecordedEvent event, String field) {
        Object value = event.getValue(field);
        return value instanceof String text ? text : null;
    }
}
