package dev.tickswap.analyzer.agentless;

import static java.util.Objects.requireNonNullElse;

import dev.tickswap.core.event.Event;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import jdk.jfr.EventType;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/** Turns the JDK's events in one chunk into {@link ThreadEvent}s. */
final class ThreadDecoder {
    private static final Map<String, String> ACTIVITIES = Map.of(
            "jdk.ThreadSleep", "sleeping",
            "jdk.ThreadPark", "parked",
            "jdk.JavaMonitorWait", "in Object.wait",
            "jdk.JavaMonitorEnter", "waiting for a monitor",
            "jdk.SocketRead", "reading a socket",
            "jdk.SocketWrite", "writing to a socket",
            "jdk.FileRead", "reading a file",
            "jdk.FileWrite", "writing a file",
            "jdk.FileForce", "writing a file");

    /** A longer one stands for none, and may not fit into nanoseconds. */
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(365);

    /** One setting of an event type, with a name such as {@code jdk.ThreadPark#threshold}. */
    record Setting(long timeNanos, String name, String value) implements Event {}

    record JvmInformation(long timeNanos, long pid, String version) implements Event {}

    private final long shiftNanos;
    private final Consumer<Event> sink;
    // The parser has one object for each distinct stack and thread of a chunk.
    private final IdentityHashMap<RecordedStackTrace, Stack> stacks = new IdentityHashMap<>();
    private final IdentityHashMap<RecordedThread, ThreadEvent.Name> names = new IdentityHashMap<>();

    private ThreadDecoder(long shiftNanos, Consumer<Event> sink) {
        this.shiftNanos = shiftNanos;
        this.sink = sink;
    }

    static Map<String, Consumer<RecordedEvent>> decoders(
            Map<Long, EventType> types, long shiftNanos, Consumer<Event> sink) {
        return new ThreadDecoder(shiftNanos, sink).decoders(types);
    }

    private Map<String, Consumer<RecordedEvent>> decoders(Map<Long, EventType> types) {
        Map<String, Consumer<RecordedEvent>> decoders = new HashMap<>();
        ACTIVITIES.forEach((type, activity) -> decoders.put(type, event -> blocked(event, activity)));
        decoders.put("jdk.ExecutionSample", event -> sample(event, false));
        decoders.put("jdk.NativeMethodSample", event -> sample(event, true));
        decoders.put("jdk.ThreadStart", this::started);
        decoders.put("jdk.ThreadEnd", event -> sink.accept(new ThreadEvent.Ended(time(event), name(event, "thread"))));
        decoders.put(
                "jdk.ThreadCPULoad",
                event -> sink.accept(new ThreadEvent.UsedCpu(time(event), name(event, "eventThread"))));
        decoders.put("jdk.ThreadDump", event -> ThreadDump.read(time(event), text(event, "result"), sink));
        decoders.put(
                "jdk.ActiveSetting",
                event -> sink.accept(new Setting(
                        time(event),
                        Optional.ofNullable(types.get(event.getLong("id")))
                                        .map(EventType::getName)
                                        .orElse(Event.UNKNOWN)
                                + "#" + text(event, "name"),
                        text(event, "value"))));
        decoders.put(
                "jdk.JVMInformation",
                event -> sink.accept(new JvmInformation(
                        time(event),
                        event.hasField("pid") ? event.getLong("pid") : 0,
                        text(event, "jvmVersion").replaceFirst("(?s).*?JRE \\(([\\d._]+).*", "$1"))));
        return decoders;
    }

    private void blocked(RecordedEvent event, String activity) {
        Stack stack = stack(event);
        if (stack == null) {
            return;
        }
        boolean parked = event.hasField("parkedClass");
        boolean entering = event.hasField("previousOwner");
        RecordedThread owner = entering ? event.getThread("previousOwner") : null;
        Duration timeout = event.hasField("timeout") ? event.getDuration("timeout") : Duration.ZERO;
        boolean timed = timeout.compareTo(Duration.ZERO) > 0 && timeout.compareTo(LONGEST_TIMEOUT) < 0;
        sink.accept(new ThreadEvent.Blocked(
                time(event),
                name(event, "eventThread"),
                stack,
                Math.max(0, event.getDuration().toNanos()),
                timed ? timeout.toNanos() : ThreadEvent.NONE,
                owner == null ? activity : activity + " that thread \"" + owner.getJavaName() + "\" held",
                parked ? event.getLong("address") : 0,
                parked
                        ? className(event, "parkedClass").endsWith("Sync") && stack.locksQueue()
                        : entering && className(event, "monitorClass").equals("java.util.TaskQueue")));
    }

    private void sample(RecordedEvent event, boolean inNative) {
        Stack stack = stack(event);
        if (stack != null) {
            sink.accept(new ThreadEvent.Sample(time(event), name(event, "sampledThread"), stack, inNative));
        }
    }

    private void started(RecordedEvent event) {
        Stack starter = stack(event);
        if (starter != null) {
            sink.accept(new ThreadEvent.Started(
                    time(event), name(event, "thread"), starter.kindStarted(), starter.place()));
        }
    }

    private long time(RecordedEvent event) {
        return ChronoUnit.NANOS.between(Instant.EPOCH, event.getStartTime()) + shiftNanos;
    }

    private ThreadEvent.Name name(RecordedEvent event, String field) {
        RecordedThread recorded = event.getThread(field);
        return recorded == null
                ? new ThreadEvent.Name(0, Event.UNKNOWN)
                : names.computeIfAbsent(
                        recorded,
                        thread -> new ThreadEvent.Name(
                                thread.getJavaThreadId(), requireNonNullElse(thread.getJavaName(), Event.UNKNOWN)));
    }

    private @Nullable Stack stack(RecordedEvent event) {
        RecordedStackTrace recorded = event.getStackTrace();
        return recorded == null
                ? null
                : stacks.computeIfAbsent(recorded, trace -> {
                    List<String> frames = trace.getFrames().stream()
                            .filter(frame -> frame.getMethod() != null
                                    && frame.getMethod().getType() != null)
                            .map(ThreadDecoder::frame)
                            .toList();
                    return Stack.of(frames, trace.isTruncated());
                });
    }

    private static String frame(RecordedFrame frame) {
        return frame.getMethod().getType().getName() + "." + frame.getMethod().getName()
                + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "");
    }

    private static String className(RecordedEvent event, String field) {
        RecordedClass type = event.getClass(field);
        return type == null ? "" : type.getName();
    }

    private static String text(RecordedEvent event, String field) {
        return requireNonNullElse(event.getString(field), "");
    }
}
