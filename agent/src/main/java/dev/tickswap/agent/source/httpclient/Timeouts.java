package dev.tickswap.agent.source.httpclient;

import static dev.tickswap.agent.internals.Fields.UNSAFE;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.core.config.SchedulerKind;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The private fields of the client's {@code TimeoutEvent}, and the clock that its deadline is on. Older JDKs use the wall
 * clock. Newer ones wrap an {@code Instant} from a monotonic clock of their own in a {@code Deadline}. Nothing else here
 * may be used unless {@link #LAYOUT_KNOWN}.
 */
final class Timeouts {
    private static final Layout LAYOUT = layout();

    static final boolean LAYOUT_KNOWN = LAYOUT.event() != Void.class;

    /** Offsets. Without a {@code clock}, the deadline is an {@code Instant} itself. */
    private record Layout(
            Class<?> event,
            long id,
            long duration,
            long deadline,
            long instant,
            @Nullable Method clock) {}

    private Timeouts() {}

    static long id(Object timeout) {
        return UNSAFE.getLong(LAYOUT.event().cast(timeout), LAYOUT.id());
    }

    static long delayNanos(Object timeout) {
        return TimeUnit.NANOSECONDS.convert((Duration) read(timeout, LAYOUT.duration()));
    }

    /** Negative before the deadline, and never {@code Long.MIN_VALUE}. */
    static long overdueNanos(Object timeout, Instant now) {
        Instant deadline = instantOf(read(timeout, LAYOUT.deadline()));
        Duration overdue = Duration.ofSeconds(
                now.getEpochSecond() - deadline.getEpochSecond(), now.getNano() - deadline.getNano());
        return Math.max(-Long.MAX_VALUE, TimeUnit.NANOSECONDS.convert(overdue));
    }

    static Instant now() {
        Method clock = LAYOUT.clock();
        try {
            return clock == null ? Instant.now() : instantOf(clock.invoke(null));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot read the HTTP client's clock", e);
        }
    }

    private static Object read(Object timeout, long offset) {
        return UNSAFE.getReference(LAYOUT.event().cast(timeout), offset);
    }

    private static Instant instantOf(Object deadline) {
        return (Instant) (LAYOUT.clock() == null ? deadline : UNSAFE.getReference(deadline, LAYOUT.instant()));
    }

    private static Layout layout() {
        try {
            Class<?> event = type("TimeoutEvent");
            Class<?> deadline = event.getDeclaredField("deadline").getType();
            Method clock =
                    deadline == Instant.class ? null : type("common.TimeSource").getMethod("now");
            if (clock != null && clock.getReturnType() != deadline) {
                throw new NoSuchMethodException("the clock gives no " + deadline.getName());
            }
            return new Layout(
                    event,
                    Fields.offset(event, "id", long.class),
                    Fields.offset(event, "duration", Duration.class),
                    Fields.offset(event, "deadline", Object.class),
                    clock == null ? 0 : Fields.offset(deadline, "deadline", Instant.class),
                    clock);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            Unseen.sourceFailed(SchedulerKind.HTTP_CLIENT, e.toString());
            return new Layout(Void.class, 0, 0, 0, 0, null);
        }
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName("jdk.internal.net.http." + name, false, ClassLoader.getPlatformClassLoader());
    }
}
