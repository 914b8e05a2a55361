package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One pass over the events of a recording.
 *
 * <p>Events are not in time order: each thread's come in batches. A fire can be explained only once the pauses and
 * cascades before it are known, and filed only once its scheduler is. JFR writes out every thread's events when it
 * ends a chunk, and a recording hands over a chunk's timers last, so by then all that is there.
 */
final class Pass implements Consumer<Event> {
    private final Window window;
    private final Schedulers schedulers;
    private final Timeline timeline;
    private final PauseTally pauses;
    private final JvmTally jvm;

    private final List<Event.Failure> waitingFailures = new ArrayList<>();
    private final List<Event.Stats> waitingStats = new ArrayList<>();
    private final List<Event.Cascade> waitingCascades = new ArrayList<>();

    /** The chunk in which each death was last mentioned, by scheduler and timer. The agent repeats the latest. */
    private final Map<List<Long>, Integer> deaths = new HashMap<>();

    private int chunk;
    private Intervals paused = new Intervals();
    private boolean settled = true;

    Pass(Window window, long sliceNanos) {
        this.window = window;
        this.schedulers = new Schedulers(window);
        this.timeline = new Timeline(window, sliceNanos);
        this.pauses = new PauseTally(window, timeline);
        this.jvm = new JvmTally(window);
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.Fire fire) {
            count(fire, trackOf(fire.schedulerId()));
        } else if (event instanceof Event.Add add) {
            count(add, trackOf(add.schedulerId()));
        } else if (event instanceof Event.Cancel cancel) {
            count(cancel, trackOf(cancel.schedulerId()));
        } else {
            settled = false;
            acceptRare(event);
        }
    }

    private SchedulerTrack trackOf(long schedulerId) {
        if (!settled) {
            settle();
        }
        return schedulers.track(schedulerId);
    }

    private void acceptRare(Event event) {
        if (event instanceof Event.Cascade batch) {
            waitingCascades.add(batch);
        } else if (event instanceof Event.Stats stats) {
            waitingStats.add(stats);
        } else if (event instanceof Event.Created created) {
            schedulers.track(created.schedulerId()).created(created);
        } else if (event instanceof Event.Failure failure) {
            failure(failure);
        } else if (event instanceof Event.ClockStep step) {
            schedulers.track(step.schedulerId()).incident(Incidents.ofClockStep(step.stepNanos()));
        } else if (event instanceof Event.Pause pause) {
            pauses.record(pause);
        } else if (event instanceof Event.ChunkEnd) {
            endChunk();
        } else {
            jvm.record(event);
        }
    }

    private void failure(Event.Failure failure) {
        boolean fatal = failure.periodic() || failure.timerDied();
        if (fatal && deaths.put(List.of(failure.schedulerId(), failure.timerId()), chunk) != null) {
            return;
        }
        boolean before = fatal && window.startsAfter(failure.failedEpochMillis());
        if (fatal) {
            schedulers
                    .track(failure.schedulerId())
                    .incident(Incidents.of(new Incidents.Death(
                            failure.task(),
                            failure.exception(),
                            failure.rootCause(),
                            failure.timerDied(),
                            1,
                            failure.failedEpochMillis(),
                            before)));
        }
        if (!before) {
            waitingFailures.add(failure);
        }
    }

    private void endChunk() {
        settle();
        schedulers.endChunk();
        deaths.values().removeIf(mentioned -> mentioned < chunk);
        chunk++;
    }

    /** Takes in all that explains fires. */
    private void settle() {
        paused = pauses.commit();
        settleStats();
        settleCascades();
        waitingFailures.forEach(failure -> count(failure, schedulers.track(failure.schedulerId())));
        waitingFailures.clear();
        settled = true;
    }

    private void settleStats() {
        waitingStats.sort(Comparator.comparingLong(Event.Stats::timeNanos));
        for (Event.Stats stats : waitingStats) {
            SchedulerTrack track = schedulers.track(stats.schedulerId());
            if (track.isNews(stats)) {
                timeline.queue(track.update(stats), stats);
            }
        }
        waitingStats.clear();
    }

    private void settleCascades() {
        Set<SchedulerTrack> touched = new HashSet<>();
        for (Event.Cascade batch : waitingCascades) {
            SchedulerTrack track = schedulers.track(batch.schedulerId());
            paused.forEachGap(batch.timeNanos(), batch.timeNanos() + batch.durationNanos(), track.cascades::add);
            touched.add(track);
            if (window.measures(batch.timeNanos())) {
                schedulers.group(track).cascade(batch);
                timeline.cascade(batch);
            }
        }
        touched.forEach(track -> track.cascades.commit());
        waitingCascades.clear();
    }

    private void count(Event.Fire fire, SchedulerTrack track) {
        if (window.measures(fire.timeNanos())) {
            GroupTally group = schedulers.group(track);
            group.fire(fire, Attribution.split(fire, paused, track.cascades));
            timeline.fire(fire, group.sample());
            track.fires++;
        }
    }

    private void count(Event.OfScheduler event, SchedulerTrack track) {
        if (!window.measures(event.timeNanos())) {
            return;
        }
        GroupTally group = schedulers.group(track);
        if (event instanceof Event.Add add) {
            group.task(add.task()).add(add, group.sample());
            track.adds++;
        } else if (event instanceof Event.Cancel cancel) {
            group.task(cancel.task()).cancel(cancel, group.sample());
            track.cancels++;
        } else if (event instanceof Event.Failure failure) {
            group.task(failure.task()).fail();
        }
    }

    /** Call once, after the last event. {@code warnings} are those of reading the recording. */
    Analysis finish(String source, List<String> warnings) {
        settle();
        List<SchedulerSummary> summaries = schedulers.finish(jvm.agent().host(), jvm.taskSites());
        Figures overall = Figures.merge(Sums.each(summaries, SchedulerSummary::figures))
                .plusEarlier(jvm.agent().forgotten());
        Jvm recorded = jvm.jvm(source, pauses.pauses(), overall);
        List<String> all = new ArrayList<>(warnings);
        if (!window.hasWarmUp()) {
            all.addAll(Caveats.lateStart(recorded, overall));
            all.addAll(Caveats.missingEvents(recorded, schedulers.unsampledOperations(), schedulers.unsampledEvents()));
        }
        return new Analysis(
                List.of(recorded),
                overall,
                summaries,
                timeline.slices(),
                List.copyOf(all),
                Caveats.notes(recorded, overall, summaries));
    }
}
