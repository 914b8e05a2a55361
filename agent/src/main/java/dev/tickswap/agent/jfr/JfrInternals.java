package dev.tickswap.agent.jfr;

import dev.tickswap.agent.internals.Members;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/** The few things that JFR's API does not offer. On a JDK that lacks one, JFR goes its usual way. */
public final class JfrInternals {
    private static final @Nullable Method FLUSH = open();

    private JfrInternals() {}

    /** Writes JFR's buffers to the present chunk. */
    public static void flush() {
        try {
            if (FLUSH != null) {
                FLUSH.invoke(FLUSH.getDeclaringClass().getMethod("getInstance").invoke(null));
            }
        } catch (ReflectiveOperationException e) {
            // The next flush writes the same.
        }
    }

    /** JFR's own flush each second would end the JVM on a disk that has just filled. Ours comes after a look. */
    static void flushOnlyOnDemand(Recording recording) {
        try {
            if (FLUSH != null) {
                Object internal = internal(recording);
                Members.method(internal.getClass(), "setFlushInterval", Duration.class)
                        .invoke(internal, (Object) null);
            }
        } catch (ReflectiveOperationException | LinkageError e) {
            // JFR flushes as well.
        }
    }

    /** Writes the other recordings that are to be written at exit, as JFR's shutdown hook does. */
    static void writeOthersForExit() {
        for (Recording other : FlightRecorder.getFlightRecorder().getRecordings()) {
            try {
                if (other.getState() == RecordingState.RUNNING && other.getDumpOnExit()) {
                    Object internal = internal(other);
                    Constructor<?> hook =
                            Class.forName("jdk.jfr.internal.ShutdownHook").getDeclaredConstructors()[0];
                    hook.setAccessible(true);
                    Members.method(hook.getDeclaringClass(), "dump", internal.getClass())
                            .invoke(hook.newInstance(internal(FlightRecorder.getFlightRecorder())), internal);
                } else if (other.getState() == RecordingState.RUNNING && other.getDestination() != null) {
                    other.stop();
                }
            } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
                // JFR's hook still runs, a little later.
            }
        }
    }

    /** The loop of JFR's periodic thread, with no frame of ours. */
    static @Nullable Runnable periodicTask() {
        try {
            Object recorder = internal(FlightRecorder.getFlightRecorder());
            MethodHandle loop = MethodHandles.lookup().unreflect(Members.method(recorder.getClass(), "periodicTask"));
            return MethodHandleProxies.asInterfaceInstance(Runnable.class, loop.bindTo(recorder));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            return null;
        }
    }

    static Object internal(Object facade) throws ReflectiveOperationException {
        Field field = facade.getClass().getDeclaredField("internal");
        field.setAccessible(true);
        return field.get(facade);
    }

    private static @Nullable Method open() {
        try {
            Set<Module> agent = Set.of(JfrInternals.class.getModule());
            Members.instrumentation()
                    .redefineModule(
                            Recording.class.getModule(),
                            Set.of(),
                            Map.of(),
                            Map.of("jdk.jfr", agent, "jdk.jfr.internal", agent),
                            Set.of(),
                            Map.of());
            return Class.forName("jdk.jfr.internal.MetadataRepository").getMethod("flush");
        } catch (ReflectiveOperationException | RuntimeException e) {
            return null;
        }
    }
}
