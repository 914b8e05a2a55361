package dev.tickswap.agent.jfr;

import dev.tickswap.agent.internals.Privileged;
import dev.tickswap.agent.internals.Undo;
import dev.tickswap.agent.probe.Demand;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.event.Sample;
import java.util.Map;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * The running recordings that get our events, and what they ask for. With {@code -javaagent} that is every recording.
 * An agent that was loaded later is a guest of a command, and writes only while a recording enables one of its events.
 */
final class Audience implements FlightRecorderListener {
    /** A setting of a recording: a value of the option {@code sample}, or {@link OwnRecording#AS_RECORD}. */
    static final String SAMPLE = "tickswap.Agent#sample";

    private static volatile @Nullable Audience current;
    private static volatile boolean listening = true;

    private final FlightRecorder recorder;
    private final SchedulerRegistry registry;
    private final boolean attached;

    private Audience(FlightRecorder recorder, SchedulerRegistry registry, boolean attached) {
        this.recorder = recorder;
        this.registry = registry;
        this.attached = attached;
    }

    static void follow(FlightRecorder recorder, SchedulerRegistry registry, boolean attached) {
        Audience audience = new Audience(recorder, registry, attached);
        current = audience;
        FlightRecorder.addListener(audience);
        Undo.atDetach(() -> FlightRecorder.removeListener(audience));
        refresh();
    }

    static boolean isListening() {
        return listening;
    }

    static void refresh() {
        Audience audience = current;
        if (audience != null) {
            Privileged.get(audience::look);
        }
    }

    @Override
    public void recordingStateChanged(Recording recording) {
        refresh();
    }

    /** It takes no lock of ours, as JFR's may be held. Of two calls at once the older may win, until the next second. */
    private boolean look() {
        int finest = Sample.NONE;
        boolean auto = false;
        boolean byRecord = false;
        boolean byOthers = false;
        boolean any = false;
        for (Recording recording : recorder.getRecordings()) {
            // JFR lists the temporary copy that it makes for a dump as null.
            if (recording == null) {
                continue;
            }
            Map<String, String> settings = recording.getSettings();
            if (recording.getState() == RecordingState.RUNNING && (!attached || enablesOurs(settings))) {
                any = true;
                String wish = settings.getOrDefault(SAMPLE, "");
                int sample = sampleOf(wish);
                finest = sample > 0 ? Math.min(finest, sample) : finest;
                auto |= sample == Settings.SAMPLE_AUTO;
                byRecord |= wish.equals(OwnRecording.AS_RECORD);
                byOthers |= sample == Settings.SAMPLE_NOT_GIVEN && !wish.equals(OwnRecording.AS_RECORD);
            }
        }
        registry.setDemand(any ? new Demand(finest, auto, byRecord, byOthers) : Demand.USUAL);
        listening = any || !attached;
        return any;
    }

    private static boolean enablesOurs(Map<String, String> settings) {
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            String key = setting.getKey();
            if (key.startsWith("tickswap.") && key.endsWith("#enabled") && "true".equals(setting.getValue())) {
                return true;
            }
        }
        return false;
    }

    private static int sampleOf(String wish) {
        try {
            return wish.isEmpty() || wish.equals(OwnRecording.AS_RECORD)
                    ? Settings.SAMPLE_NOT_GIVEN
                    : Settings.parseSample(wish);
        } catch (OptionException e) {
            // JFR ignores a setting that makes no sense, too.
            return Settings.SAMPLE_NOT_GIVEN;
        }
    }
}
