package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One pass over the events of a recording.
 *
 * <p>Events are not in time order: each thread's come in batches. A fire can be explained only once the pauses and
 * cascades before it have been read, and filed only once its scheduler is known. JFR writes out every thread's events
 * when it ends a chunk, so fires wait until then. A chunk of the usual size fits in the waiting room. In a larger one
 * the older half is settled whenever the room is full, and a pause that turns up after that is disclosed.
 */
final class Pass implements Consumer<Event> {
    /** About 50 MB of fires, and the events of a 12 MB chunk. */
    static final int MAX_WAITING = 450_000;

    /** Statistics are the largest events by far. */
    private static final int FIRES_PER_STATS = 6;

    private static final long NOTABLE_PAUSE_NANOS = 1_000_000;

    private final Window window;
    private final int maxWaiting;
    private final Schedulers schedulers;
    private final Timeline timeline;
    private final PauseTally pauses;
    private final JvmTally jvm;

    private final Queue<Event.OfScheduler> waiting = new ArrayDeque<>();
    private final List<Event.Stats> waitingStats = new ArrayList<>();
    private final List<Event.Cascade> waitingCascades = new ArrayList<>();

    /** The chunk in which each death was last mentioned, by scheduler and timer. The agent repeats the latest. */
    private final Map<List<Long>, Integer> deaths = new HashMap<>();

    private int chunk;
    private long settledEarlyUpToNanos = Long.MIN_VALUE;
    private long latePauses;

    Pass(Window window, long sliceNanos, int maxWaiting) {
        this.window = window;
        this.maxWaiting = maxWaiting;
        this.schedulers = new Schedulers(window);
        this.timeline = new Timeline(window, sliceNanos);
        this.pauses = new PauseTally(window, timeline);
        this.jvm = new JvmTally(window);
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.Fire fire) {
            waiting.add(fire);
        } else if (event instanceof Event.Add add) {
            countOrWait(add);
        } else if (event instanceof Event.Cancel cancel) {
            countOrWait(cancel);
        } else {
            acceptRare(event);
        }
        if (waiting.size() + waitingCascades.size() + pauses.waiting() + FIRES_PER_STATS * waitingStats.size()
                >= maxWaiting) {
            settle(waiting.size() / 2);
        }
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
            boolean late = pause.timeNanos() < settledEarlyUpToNanos && pause.durationNanos() >= NOTABLE_PAUSE_NANOS;
            latePauses += late ? 1 : 0;
            pauses.record(pause);
        } else if (event instanceof Event.ChunkEnd) {
            endChunk();
        } else {
            jvm.record(event);
        }
    }

    private void countOrWait(Event.OfScheduler event) {
        SchedulerTrack track = schedulers.track(event.schedulerId());
        if (track.group == null) {
            waiting.add(event);
        } else {
            count(event, track);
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
            countOrWait(failure);
        }
    }

    private void endChunk() {
        settle(0);
        settledEarlyUpToNanos = Long.MIN_VALUE;
        schedulers.endChunk();
        deaths.values().removeIf(mentioned -> mentioned < chunk);
        chunk++;
    }

    /** Takes in all that explains fires, and then all but the newest {@code kept} of the waiting events. */
    private void settle(int kept) {
        Intervals paused = pauses.commit();
        settleStats();
        settleCascades(paused);
        while (waiting.size() > kept) {
            Event.OfScheduler event = waiting.remove();
            SchedulerTrack track = schedulers.track(event.schedulerId());
            if (event instanceof Event.Fire fire) {
                count(fire, track, paused);
            } else {
                count(event, track);
            }
        }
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

    private void settleCascades(Intervals paused) {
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

    private void count(Event.Fire fire, SchedulerTrack track, Intervals paused) {
        if (window.measures(fire.timeNanos())) {
            GroupTally group = schedulers.group(track);
            group.fire(fire, Attribution.split(fire, paused, track.cascades));
            timeline.fire(fire, group.sample());
            track.fires++;
            settledEarlyUpToNanos = Math.max(settledEarlyUpToNanos, fire.timeNanos());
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
        settle(0);
        List<SchedulerSummary> summaries = schedulers.finish(jvm.agent().host(), jvm.taskSites());
        Figures overall = Figures.merge(Sums.each(summaries, SchedulerSummary::figures))
                .plusEarlier(jvm.agent().forgotten());
        Jvm recorded = jvm.jvm(source, pauses.pauses(), overall);
        List<String> all = new ArrayList<>(warnings);
        if (!window.hasWarmUp()) {
            all.addAll(Caveats.lateStart(recorded, overall));
            all.addAll(Caveats.missingEvents(recorded, schedulers.unsampledOperations(), schedulers.unsampledEvents()));
        }
        all.addAll(Caveats.latePauses(recorded, latePauses));
        return new Analysis(
                List.of(recorded),
                overall,
                summaries,
                timeline.slices(),
                List.copyOf(all),
                Caveats.notes(recorded, overall, summaries));
    }
}
