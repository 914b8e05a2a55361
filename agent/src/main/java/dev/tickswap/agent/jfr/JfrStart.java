package dev.tickswap.agent.jfr;

import dev.tickswap.agent.internals.Privileged;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.Edit;
import dev.tickswap.agent.weave.JdkWeaving;
import dev.tickswap.agent.weave.Step;
import java.lang.instrument.UnmodifiableClassException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the application, or anyone else, to start JFR. A listener cannot do that before {@code main}: adding one
 * initializes {@code java.security.Security} and other classes, which then miss the properties that {@code main} sets.
 */
public final class JfrStart {
    private static final AtomicReference<@Nullable Recorder> WAITING = new AtomicReference<>();

    private JfrStart() {}

    /** The hook. Every way to start JFR comes here first. */
    public static void recorderWanted() {
        Recorder waiting = WAITING.getAndSet(null);
        if (waiting != null) {
            Privileged.get(waiting::addListener);
        }
    }

    static void await(Recorder recorder) {
        WAITING.set(recorder);
        try {
            List<Edit> edits = List.of(Edit.atEntry("getFlightRecorder()", Step.hook("recorderWanted")));
            new JdkWeaving(Map.of("jdk/jfr/FlightRecorder", edits), Bridge.forLibrary(JfrStart.class)).weave();
            if (FlightRecorder.isInitialized()) {
                recorderWanted();
            }
        } catch (ReflectiveOperationException | UnmodifiableClassException | RuntimeException | LinkageError e) {
            // This JDK's recorder is not as expected, so it is listened to from now on.
            recorderWanted();
        }
    }
}
