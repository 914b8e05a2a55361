package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.jvm.JvmTally;
import dev.tickswap.analyzer.analysis.jvm.PauseTally;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.measure.Window;
import dev.tickswap.analyzer.analysis.queue.EngineTally;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.GroupTally;
import dev.tickswap.analyzer.analysis.scheduler.Incidents;
import dev.tickswap.analyzer.analysis.scheduler.Labels;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerTally;
import dev.tickswap.analyzer.analysis.scheduler.Schedulers;
import dev.tickswap.analyzer.analysis.skew.ExplainedFire;
import dev.tickswap.analyzer.analysis.skew.StoppedTime;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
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
 * cascades before it are known, and filed only once its scheduler and that one's engines are. JFR writes out every
 * thread's events when it ends a chunk, and a recording hands over a chunk's timers last, so by then all that is there.
 * The rare events wait until the first timer, and are then settled together. The time line takes queues and cascades
 * only at the chunk's end, when the timers have shown which schedulers the {@link Focus} includes.
 */
final class Pass implements Consumer<Event> {
    /** Chunks of one recording touch. Between two that lie further apart, events are missing. */
    private static final long GAP_NANOS = 1_000_000_000;

    private final Window window;
    private final Selection selection;
    private final Schedulers schedulers;
    private final Timeline timeline;
    private final StoppedTime stops = new StoppedTime();
    private final PauseTally pauses;
    private final JvmTally jvm;
    private final Observed observed = new Observed(this, Observers.ofJvm());

    private final List<Event> waiting = new ArrayList<>();
    private final List<SchedulerTally.Reading> unchartedQueues = new ArrayList<>();
    private final List<Event.Cascade> unchartedCascades = new ArrayList<>();

    /** The chunk in which each death was last mentioned, by scheduler and timer. The agent repeats the latest. */
    private final Map<List<Long>, Integer> deaths = new HashMap<>();

    private int chunk;
    private long readUpToNanos;
    private int gaps;

    Pass(Window window, Timeline.Axis axis, Focus focus) {
        this.window = window;
        this.selection = new Selection(focus);
        this.timeline = new Timeline(window, axis);
        this.schedulers = new Schedulers(window, selection, timeline);
        this.pauses = new PauseTally(window, timeline, stops);
        this.jvm = new JvmTally(window);
        this.readUpToNanos = window.startNanos();
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.Fire fire) {
            fire(fire, settled(fire.schedulerId()));
        } else if (event instanceof Event.Add add) {
            timer(add, settled(add.schedulerId()));
        } else if (event instanceof Event.Cancel cancel) {
            timer(cancel, settled(cancel.schedulerId()));
        } else if (event instanceof Event.ChunkEnd end) {
            endChunk(end);
        } else {
            acceptRare(event);
        }
    }

    private SchedulerTally settled(long schedulerId) {
        if (!waiting.isEmpty()) {
            settle();
        }
        return schedulers.get(schedulerId);
    }

    private void acceptRare(Event event) {
        if (event instanceof Event.Failure failure && isRepeated(failure)) {
            return;
        }
        waiting.add(event);
        jvm.record(event);
        if (event instanceof Event.Created created) {
            SchedulerTally scheduler = schedulers.get(created.schedulerId());
            scheduler.history.see(created);
            selection.consider(scheduler);
        } else if (event instanceof Event.Failure failure && isFatal(failure)) {
            schedulers.get(failure.schedulerId()).incident(Incidents.of(death(failure)));
        } else if (event instanceof Event.ClockStep step) {
            schedulers.get(step.schedulerId()).incident(Incidents.ofClockStep(step.stepNanos()));
        } else if (event instanceof Event.Pause pause) {
            pauses.record(pause);
        } else if (event instanceof EvidenceEvent.Stall stall) {
            pauses.record(stall);
        } else if (event instanceof Event.AllocationStall stall) {
            pauses.record(stall);
        }
    }

    private static boolean isFatal(Event.Failure failure) {
        return failure.periodic() || failure.timerDied();
    }

    private boolean isRepeated(Event.Failure failure) {
        return isFatal(failure) && deaths.put(List.of(failure.schedulerId(), failure.timerId()), chunk) != null;
    }

    private boolean isBeforeRecording(Event.Failure failure) {
        return isFatal(failure) && window.startsAfter(failure.failedEpochMillis());
    }

    private Incidents.Death death(Event.Failure failure) {
        return new Incidents.Death(
                failure.task(),
                failure.exception(),
                failure.rootCause(),
                failure.timerDied(),
                1,
                Span.at(failure.failedEpochMillis() * 1_000_000),
                isBeforeRecording(failure));
    }

    private void endChunk(Event.ChunkEnd end) {
        settle();
        chart();
        observed.see(end);
        schedulers.endChunk();
        stops.forgetOldest();
        deaths.values().removeIf(mentioned -> mentioned < chunk);
        readUpToNanos = end.timeNanos();
        chunk++;
    }

    /** Takes in all that explains fires. */
    private void settle() {
        waiting.sort(Comparator.comparingLong(Event::timeNanos));
        if (!waiting.isEmpty() && waiting.get(0).timeNanos() - readUpToNanos > GAP_NANOS) {
            gaps++;
        }
        pauses.commit();
        for (Event event : waiting) {
            if (event instanceof Event.Stats stats) {
                update(stats, schedulers.get(stats.schedulerId()));
            }
        }
        Set<SchedulerTally> cascaded = new HashSet<>();
        for (Event event : waiting) {
            observed.see(event);
            if (event instanceof Event.OfScheduler ofScheduler) {
                SchedulerTally scheduler = schedulers.get(ofScheduler.schedulerId());
                if (event instanceof Event.Cascade batch) {
                    stops.all.forEachGap(
                            batch.timeNanos(), batch.timeNanos() + batch.durationNanos(), scheduler.cascades::add);
                    cascaded.add(scheduler);
                }
                if (scheduler.matched && window.measures(event.timeNanos())) {
                    rare(ofScheduler, scheduler);
                }
            }
        }
        cascaded.forEach(scheduler -> scheduler.cascades.commit());
        waiting.clear();
    }

    private void update(Event.Stats stats, SchedulerTally scheduler) {
        if (scheduler.history.isNews(stats)) {
            unchartedQueues.add(scheduler.update(stats, stops));
            selection.consider(scheduler);
        }
    }

    private void rare(Event.OfScheduler event, SchedulerTally scheduler) {
        if (event instanceof Event.Stats stats && stats.longestRun() != null) {
            // A task that never returns may have no event of its own.
            selection.takes(scheduler, stats.longestRun().task());
        }
        boolean describes =
                event instanceof Event.Stats || event instanceof Event.Created || event instanceof Event.Ended;
        if (describes && !scheduler.used()) {
            return;
        }
        GroupTally group = schedulers.group(scheduler);
        group.see(event);
        if (describes) {
            if (event instanceof Event.Stats stats && stats.peakWeight() > 0) {
                group.figures(scheduler, scheduler.at(stats.timeNanos())).see(stats);
            }
            return;
        }
        EngineTally figures = group.figures(scheduler, scheduler.at(event.timeNanos()));
        if (event instanceof Event.Cascade batch) {
            figures.cascade(batch);
            unchartedCascades.add(batch);
        } else if (event instanceof Event.CallCost call) {
            figures.call(call);
        } else if (event instanceof Event.EngineChanged change) {
            group.change(change);
        } else if (event instanceof Event.OfTask ofTask
                && selection.takes(scheduler, ofTask.task())
                && !(event instanceof Event.Failure failure && isBeforeRecording(failure))) {
            figures.task(ofTask.task()).record(ofTask);
        }
    }

    private void chart() {
        for (SchedulerTally.Reading reading : unchartedQueues) {
            if (selection.includes(reading.scheduler())) {
                timeline.queue(reading);
            }
        }
        unchartedQueues.clear();
        for (Event.Cascade batch : unchartedCascades) {
            if (selection.includes(schedulers.get(batch.schedulerId()))) {
                timeline.cascade(batch);
            }
        }
        unchartedCascades.clear();
    }

    private void fire(Event.Fire fire, SchedulerTally scheduler) {
        if (!scheduler.matched || !window.measures(fire.timeNanos())) {
            return;
        }
        GroupTally group = schedulers.group(scheduler);
        SchedulerTally.OnEngine onEngine = scheduler.at(fire.timeNanos());
        EngineTally figures = group.figures(scheduler, onEngine);
        onEngine.fires++;
        onEngine.rearmed += fire.periodNanos() > 0 && !fire.outsideSample() ? figures.weigh(fire.weight()) : 0;
        if (selection.takes(scheduler, fire.task())) {
            ExplainedFire explained = ExplainedFire.of(fire, stops, scheduler.cascades);
            figures.fire(explained, onEngine.index() + gaps);
            timeline.fire(explained, figures.weigh(fire.weight()), group);
        }
    }

    /** An add or a cancel. */
    private void timer(Event.OfTimer event, SchedulerTally scheduler) {
        if (!scheduler.matched || !window.measures(event.timeNanos())) {
            return;
        }
        GroupTally group = schedulers.group(scheduler);
        SchedulerTally.OnEngine onEngine = scheduler.at(event.timeNanos());
        EngineTally figures = group.figures(scheduler, onEngine);
        if (event instanceof Event.Add) {
            onEngine.adds++;
            onEngine.weighedAdds += figures.weigh(event.weight());
        } else {
            onEngine.cancels++;
        }
        if (selection.takes(scheduler, event.task())) {
            figures.task(event.task()).addOrCancel(event, figures.weigh(event.weight()));
        }
    }

    /** Call once, after the last event. {@code warnings} are those of reading the recording. */
    Analysis finish(String source, List<String> warnings) {
        settle();
        chart();
        Focus focus = selection.focus();
        Labels labels = jvm.labels(source);
        List<SchedulerSummary> summaries = schedulers.finish(labels);
        List<SchedulerSummary> counted = summaries.stream()
                .filter(scheduler -> focus.narrows() || scheduler.swappable())
                .toList();
        Figures overall = sum(counted);
        Figures allKinds = counted.size() == summaries.size() ? overall : sum(summaries);
        Jvm recorded = jvm.jvm(source, pauses, overall, allKinds);
        List<String> all = new ArrayList<>(warnings);
        all.addAll(Caveats.lostReports(recorded));
        if (!window.hasWarmUp()) {
            all.addAll(Caveats.missingEvents(recorded, schedulers.unsampledOperations(), schedulers.unsampledEvents()));
            all.addAll(Caveats.incompleteSample(recorded, schedulers.addsLostFromSamples()));
        }
        return new Analysis(
                List.of(recorded),
                overall,
                allKinds,
                summaries,
                timeline.slices(labels),
                jvm.unseen(summaries),
                List.copyOf(all),
                Caveats.notes(window, recorded, allKinds, summaries, focus),
                focus,
                selection.alternatives(),
                observed,
                null);
    }

    private Figures sum(List<SchedulerSummary> summaries) {
        Figures sum = Figures.merge(Sums.each(summaries, SchedulerSummary::figures));
        return selection.focus().narrows() ? sum : sum.plusEarlier(jvm.forgotten());
    }
}
