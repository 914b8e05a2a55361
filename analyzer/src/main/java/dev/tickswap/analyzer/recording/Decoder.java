package dev.tickswap.analyzer.recording;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** Knows the names of JFR events and their fields, with {@link EvidenceEvents}. Each is for one thread. */
public final class Decoder {
    /** The newest format version that this class knows in full. */
    public static final int FORMAT_VERSION = 2;

    /** The events, other than those of single timers, that are of use. */
    static final List<String> CONTEXT = Stream.concat(
                    EvidenceEvents.DECODERS.keySet().stream(),
                    Stream.of(
                            "tickswap.TimerCascade",
                            "tickswap.SchedulerStats",
                            "tickswap.SchedulerCreated",
                            "tickswap.SchedulerEnded",
                            "tickswap.EngineChanged",
                            "tickswap.CallCost",
                            "tickswap.Unseen",
                            "jdk.ZAllocationStall",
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
                            "jdk.ActiveRecording"))
            .toList();

    private final Row adds = new Row(6, "schedulerId", "timerId", "task", "delay", "period", "fixedRate");
    private final Row cancels = new Row(4, "schedulerId", "timerId", "task", "retained");
    private final Row fires = new Row(
            12,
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
            "clockStep",
            "handOff",
            "outsideSample",
            "eventThread");
    private final long shiftNanos;
    private final boolean rawEvidence;

    public Decoder() {
        this(0, false);
    }

    /** Moves every event in time by {@code shiftNanos}. With {@code rawEvidence}, evidence is {@link Event.Raw}. */
    Decoder(long shiftNanos, boolean rawEvidence) {
        this.rawEvidence = rawEvidence;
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
            case "tickswap.TimerFire" -> fire(fires.of(event), time(event), Fields.durationNanos(event));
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
    Event context(RecordedEvent recorded) {
        long time = time(recorded);
        Fields event = new Fields(recorded, time);
        String type = recorded.getEventType().getName();
        return switch (type) {
            case "tickswap.TimerCascade" ->
                new Event.Cascade(
                        time,
                        event.schedulerId(),
                        event.durationNanos(),
                        (int) event.number("level"),
                        event.number("moved"));
            case "tickswap.SchedulerStats" -> stats(event, time);
            case "tickswap.SchedulerCreated" ->
                new Event.Created(
                        time, event.schedulerId(), event.text("kind"), event.text("createdAt"), event.text("engine"));
            case "tickswap.SchedulerEnded" -> new Event.Ended(time, event.schedulerId(), event.text("state"));
            case "tickswap.EngineChanged" -> engineChanged(event, time);
            case "tickswap.CallCost" ->
                new Event.CallCost(time, event.schedulerId(), event.text("call"), event.number("cost"), (int)
                        Math.max(1, event.number("weight")));
            case "tickswap.TaskFailed" -> failure(event, time);
            case "tickswap.ClockStep" -> new Event.ClockStep(time, event.schedulerId(), event.number("step"));
            case "tickswap.Agent" -> agent(event, time);
            case "tickswap.Unseen" -> new Event.Unseen(time, event.text("name"), event.text("evidence"));
            case "tickswap.ProcessCpu" -> new Event.ProcessCpu(time, event.number("cpuTime"));
            case "tickswap.TaskSite" -> new Event.TaskSite(time, event.text("task"), event.text("site"));
            case "jdk.GCPhasePause" -> new Event.Pause(time, event.durationNanos(), true, event.text("name"));
            case "jdk.SafepointBegin", "jdk.SafepointEnd" ->
                new Event.Pause(time, event.durationNanos(), false, "safepoint");
            case "jdk.ExecuteVMOperation" ->
                event.flag("safepoint")
                        ? new Event.Pause(time, event.durationNanos(), false, event.text("operation"))
                        : null;
            case "jdk.ZAllocationStall" -> new Event.AllocationStall(time, event.durationNanos(), event.threadId());
            case "jdk.GCConfiguration" ->
                new Event.Collector(
                        time, (event.text("youngCollector") + "/" + event.text("oldCollector")).replace("N/A/", ""));
            case "jdk.DataLoss" -> new Event.DataLoss(time, event.number("amount"));
            case "jdk.ActiveRecording" ->
                new Event.ActiveRecording(time, event.number("recordingStart"), event.optionalText("destination"));
            default -> {
                Function<Fields, Event> evidence = EvidenceEvents.DECODERS.get(type);
                yield evidence == null ? null : rawEvidence ? event.raw() : evidence.apply(event);
            }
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
                row.nextLong(),
                row.nextLong(),
                row.nextBoolean(),
                row.nextThreadId());
    }

    private static Event cancel(Row row, long time) {
        return new Event.Cancel(time, row.nextLong(), row.nextLong(), task(row), row.nextBoolean());
    }

    private static String task(Row row) {
        return requireNonNullElse(row.nextText(), Event.UNKNOWN);
    }

    private static Event stats(Fields event, long time) {
        Setup setup = new Setup(
                event.text("engine"),
                event.text("requestedEngine"),
                event.optionalText("engineReason"),
                event.number("tick"),
                event.optionalText("slots"),
                event.text("wake"),
                event.text("cancel"),
                event.text("timerClock"),
                (int) Math.max(1, event.number("sample")),
                event.flag("removeOnCancel"),
                event.flag("autoTick"));
        Totals totals = new Totals(
                event.number("added"),
                event.number("fired"),
                event.number("cancelled"),
                event.number("failed"),
                event.number("rejected"),
                event.number("wakeups"),
                event.number("lockWaits"),
                event.number("lockWaitTime"));
        String levels = event.optionalText("levels");
        long running = event.number("running");
        return new Event.Stats(
                time,
                event.schedulerId(),
                event.text("name"),
                event.text("kind"),
                event.text("createdAt"),
                event.number("createdTime"),
                requireNonNullElse(event.optionalText("state"), "running"),
                setup,
                totals,
                event.number("depth"),
                event.number("cancelledHeld"),
                event.number("peakDepth"),
                event.number("maxSkew"),
                levels == null || levels.isEmpty()
                        ? List.of()
                        : Arrays.stream(levels.split("/")).map(Long::valueOf).toList(),
                running,
                running == 0
                        ? null
                        : new Event.Stats.Run(
                                event.text("runningTask"),
                                event.number("runningTimerId"),
                                event.number("runningFor"),
                                event.text("runningThread")),
                (int) event.number("generation"),
                event.number("generationStart"),
                event.number("lostReports"));
    }

    private static Event failure(Fields event, long time) {
        String exception = event.text("exception");
        return new Event.Failure(
                time,
                event.schedulerId(),
                event.number("timerId"),
                event.text("task"),
                exception,
                requireNonNullElse(event.optionalText("rootCause"), exception),
                event.flag("periodic"),
                event.flag("timerDied"),
                event.number("failedAt"),
                event.flag("handled"));
    }

    private static Event agent(Fields event, long time) {
        return new Event.Agent(
                time,
                (int) event.number("formatVersion"),
                event.text("agentVersion"),
                requireNonNullElse(event.optionalText("options"), ""),
                event.flag("attached"),
                event.number("startedAt"),
                event.text("host"),
                event.number("pid"),
                event.text("javaVersion"),
                event.number("forgottenSchedulers"),
                Totals.of(
                        event.number("forgottenAdded"),
                        event.number("forgottenFired"),
                        event.number("forgottenCancelled")),
                event.number("lostReports"),
                requireNonNullElse(event.optionalText("noEffect"), "").lines().toList());
    }

    private static Event engineChanged(Fields event, long time) {
        return new Event.EngineChanged(
                time,
                event.schedulerId(),
                event.durationNanos(),
                (int) event.number("generation"),
                event.text("fromEngine"),
                event.text("engine"),
                event.text("cause"),
                event.optionalText("reason"),
                event.number("tasks"),
                event.number("dropped"),
                event.number("longestStall"),
                event.number("tick"));
    }
}
