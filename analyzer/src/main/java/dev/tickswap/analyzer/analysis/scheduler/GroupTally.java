package dev.tickswap.analyzer.analysis.scheduler;

import dev.tickswap.analyzer.analysis.Focus;
import dev.tickswap.analyzer.analysis.Observed;
import dev.tickswap.analyzer.analysis.Observers;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.queue.ActiveTime;
import dev.tickswap.analyzer.analysis.queue.EngineChange;
import dev.tickswap.analyzer.analysis.queue.EngineTally;
import dev.tickswap.analyzer.analysis.queue.EngineTotals;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects the events of the schedulers that share a {@link SchedulerSummary}, with the figures apart by engine. */
public final class GroupTally {
    private final MemoryLimits limits;
    private final Observed observed;
    private final Map<String, Observed> observedTasks = new HashMap<>();
    private final Map<Setup, EngineTally> engines = new HashMap<>();
    private final Deque<Event.EngineChanged> changes = new ArrayDeque<>();
    private boolean manyNames;

    // From the schedulers that have been retired.
    private final Map<EngineTally, Retired> retired = new LinkedHashMap<>();
    private final Members members = new Members();
    private SchedulerSummary.Site site;
    private Setup setup;
    private @Nullable String name;
    private Incidents incidents = Incidents.NONE;

    private record Retired(EngineTotals used, Members members) {}

    /** A count of schedulers. */
    private static final class Members {
        final SortedMap<String, Long> states = new TreeMap<>();
        long olderThanRecording;

        void add(SchedulerTally scheduler) {
            states.merge(scheduler.history.state().toString(), 1L, Long::sum);
            olderThanRecording += scheduler.olderThanRecording() ? 1 : 0;
        }
    }

    GroupTally(SchedulerSummary.Site site, MemoryLimits limits) {
        this.site = site;
        this.setup = site.setup();
        this.limits = limits;
        this.observed = new Observed(limits, Observers.ofSchedulers());
    }

    /** A site's group for the schedulers whose names there was no room to tell apart. */
    static GroupTally overflow(SchedulerSummary.Site site, MemoryLimits limits) {
        GroupTally group = new GroupTally(site, limits);
        group.manyNames = true;
        return group;
    }

    /** Shows the observers an event. */
    public void see(Event event) {
        observed.see(event);
    }

    public void change(Event.EngineChanged change) {
        if (changes.size() == SchedulerSummary.CHANGES_KEPT) {
            changes.removeFirst();
        }
        changes.addLast(change);
    }

    /** Where the timers of one of its schedulers go, which is settled by what is known at the first call. */
    public EngineTally figures(SchedulerTally scheduler, SchedulerTally.OnEngine onEngine) {
        if (onEngine.figures == null) {
            onEngine.figures = engines.computeIfAbsent(
                    scheduler.setupOf(onEngine).inEffect(),
                    engine -> new EngineTally(engine, limits, this::observersOf));
        }
        return onEngine.figures;
    }

    private Observed observersOf(String task) {
        return observedTasks.computeIfAbsent(task, unused -> new Observed(limits, Observers.ofTask()));
    }

    /** Takes in a scheduler of which nothing more will be read. */
    void retire(SchedulerTally scheduler) {
        site = scheduler.site();
        setup = scheduler.history.setup();
        String own = scheduler.history.name();
        name = name == null || name.equals(own) ? own : SchedulerSummary.nameOfSite(site.createdAt());
        members.add(scheduler);
        incidents = incidents.plus(scheduler.incidents());
        Map<EngineTally, EngineTotals> byEngine = new LinkedHashMap<>();
        scheduler.forEachEngine(
                (onEngine, used) -> byEngine.merge(figures(scheduler, onEngine), used, EngineTotals::then));
        byEngine.forEach((engine, used) -> retired.merge(
                        engine,
                        new Retired(used, new Members()),
                        (known, next) -> new Retired(known.used.beside(next.used), known.members))
                .members
                .add(scheduler));
    }

    /** Final once all its schedulers have been retired. */
    public String label() {
        return manyNames || name == null ? SchedulerSummary.nameOfSite(site.createdAt()) : name;
    }

    /** Call when all its schedulers have been retired. Empty if the {@link Focus} left out every one. */
    Optional<SchedulerSummary> summary(Labels labels, Focus focus) {
        List<SchedulerSummary> byEngine = new ArrayList<>();
        retired.forEach((engine, part) -> {
            List<TaskSummary> tasks = engine.tasks(labels, label());
            byEngine.add(new SchedulerSummary(
                    label(),
                    site.kind(),
                    site.createdAt(),
                    part.used.setup(),
                    part.members.states,
                    part.members.olderThanRecording,
                    part.used.tenure(),
                    engine.figures(part.used, tasks, focus.narrowsTasks(), labels, label()),
                    tasks,
                    Incidents.NONE,
                    List.of(),
                    List.of(),
                    observed));
        });
        if (byEngine.isEmpty()) {
            return Optional.empty();
        }
        SchedulerSummary all = byEngine.size() == 1 ? byEngine.get(0) : SchedulerSummary.merge(label(), byEngine);
        ActiveTime life = all.tenure();
        long lifeNanos = byEngine.size() == 1 ? life.durationNanos() : life.untilOffsetNanos() - life.fromOffsetNanos();
        return Optional.of(new SchedulerSummary(
                label(),
                site.kind(),
                site.createdAt(),
                setup,
                members.states,
                members.olderThanRecording,
                new ActiveTime(life.fromOffsetNanos(), life.untilOffsetNanos(), lifeNanos, true),
                all.figures(),
                all.tasks(),
                incidents,
                Sums.each(changes, change -> describe(change, labels)),
                byEngine,
                observed));
    }

    private EngineChange describe(Event.EngineChanged change, Labels labels) {
        return new EngineChange(
                change.timeNanos(),
                labels.window().offsetOf(change.timeNanos()),
                change.durationNanos(),
                labels.jvm(),
                label(),
                change.fromEngine(),
                change.engine(),
                change.cause(),
                change.reason(),
                change.tasks(),
                change.dropped(),
                change.longestStallNanos(),
                change.tickNanos());
    }
}
