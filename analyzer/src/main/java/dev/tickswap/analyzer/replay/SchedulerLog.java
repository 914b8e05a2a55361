package dev.tickswap.analyzer.replay;

import dev.tickswap.analyzer.recording.SchedulerHistory;
import dev.tickswap.analyzer.recording.SchedulerHistory.Generation;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The questions that replay asks of a scheduler's history, and the periodic tasks that failed on it. */
final class SchedulerLog {
    final SchedulerHistory history = new SchedulerHistory();
    private final Set<Long> failedPeriodic = new HashSet<>();
    private final long id;
    private int oneShotWeight;
    private int runWeight;

    SchedulerLog(long id) {
        this.id = id;
    }

    void see(Event.OfScheduler event) {
        history.see(event);
        if (event instanceof Event.Stats stats) {
            oneShotWeight = Math.max(oneShotWeight, stats.peakWeight());
            runWeight = Math.max(runWeight, stats.peakRunWeight());
        }
        if (event instanceof Event.Failure failure && failure.periodic()) {
            failedPeriodic.add(failure.timerId());
        }
    }

    long id() {
        return id;
    }

    boolean swappable() {
        return history.kind().isSwappable();
    }

    SchedulerKind api() {
        return history.kind() == SchedulerKind.TIMER ? SchedulerKind.TIMER : SchedulerKind.EXECUTOR;
    }

    /** Whether the agent has picked periodic runs one by one, and not by their timer. */
    boolean picksRuns() {
        return runWeight > 0;
    }

    /** The weight of its thinnest sample of one-shots, whose timers have all their events; 0 before format 3. */
    int oneShotWeight() {
        return oneShotWeight;
    }

    /** What the option {@code sample} was at this time. A swap can change that. */
    int sampleAt(long timeNanos) {
        return setupAt(timeNanos).sample();
    }

    int greatestSample() {
        return oneShotWeight > 0
                ? Math.max(oneShotWeight, runWeight)
                : history.generations().stream()
                        .mapToInt(generation -> generation.setup().sample())
                        .max()
                        .orElse(1);
    }

    /** Its creation, or the recording's start if it is older. */
    long startNanos(long recordingStartNanos) {
        Event.Created created = history.created();
        return created == null ? recordingStartNanos : created.timeNanos();
    }

    /** The first statistics of a scheduler that is older than the recording, else null. */
    Event.@Nullable Stats inherited() {
        return history.created() == null ? history.first() : null;
    }

    /** Its adds, fires and cancels within the recording, by its exact totals. */
    long operations() {
        Event.Stats before = inherited();
        Event.Stats last = history.last();
        return (last == null ? 0 : last.totals().operations())
                - (before == null ? 0 : before.totals().operations());
    }

    boolean failed(long timerId) {
        return !failedPeriodic.isEmpty() && failedPeriodic.contains(timerId);
    }

    /** Whether the JDK would keep a task, cancelled at this time, that the agent's {@code cancel=remove} took out. */
    boolean hidesRetainedAt(long timeNanos) {
        return hidesRetained(setupAt(timeNanos));
    }

    /** Whether the recorded depths are what the JDK's queue would have had, and every timer was recorded. */
    boolean showsStockDepth() {
        return history.isDescribed()
                && greatestSample() == 1
                && history.generations().stream().map(Generation::setup).noneMatch(SchedulerLog::hidesRetained);
    }

    private static boolean hidesRetained(Setup setup) {
        return setup.cancel().equals("remove") && !setup.removeOnCancel();
    }

    private Setup setupAt(long timeNanos) {
        Generation generation = history.generationAt(timeNanos);
        return generation == null ? history.setup() : generation.setup();
    }
}
