package dev.tickswap.analyzer.analysis.scheduler;

import dev.tickswap.analyzer.analysis.Selection;
import dev.tickswap.analyzer.analysis.Timeline;
import dev.tickswap.analyzer.analysis.measure.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The schedulers of one recording and their groups. Memory follows the number of sites and of live schedulers, not the
 * number ever created: one that has ended is folded into its group when the agent stops mentioning it.
 */
public final class Schedulers {
    /** Cascades kept from earlier chunks. A fire that is later than that many has them put down to its busy worker. */
    private static final int CASCADES_KEPT = 4096;

    /** Groups for single schedulers whose timers must be counted before it is known where they come from. */
    private static final int MAX_UNIDENTIFIED = 64;

    private final Window window;
    private final Selection selection;
    private final Timeline timeline;
    private final MemoryLimits limits = new MemoryLimits();
    private final Map<Long, SchedulerTally> tallies = new HashMap<>();
    private final Map<SchedulerSummary.Site, SiteGroups> sites = new HashMap<>();
    private final List<GroupTally> unidentified = new ArrayList<>();
    private @Nullable SchedulerTally latest;
    private long latestId;
    private int chunk;
    private long unsampledOperations;
    private long unsampledEvents;
    private long addsLostFromSamples;

    private static final class SiteGroups {
        final Map<String, GroupTally> named = new HashMap<>();

        @Nullable
        GroupTally overflow;
    }

    public Schedulers(Window window, Selection selection, Timeline timeline) {
        this.window = window;
        this.selection = selection;
        this.timeline = timeline;
    }

    public SchedulerTally get(long schedulerId) {
        // Events come in batches by thread, and so mostly by scheduler.
        if (latest != null && latestId == schedulerId) {
            return latest;
        }
        SchedulerTally scheduler = tallies.get(schedulerId);
        if (scheduler == null) {
            scheduler = new SchedulerTally(window);
            selection.consider(scheduler);
            tallies.put(schedulerId, scheduler);
        }
        scheduler.lastChunk = chunk;
        latest = scheduler;
        latestId = schedulerId;
        return scheduler;
    }

    /** The scheduler's group, which is settled by what is known of it at the first call. */
    public GroupTally group(SchedulerTally scheduler) {
        if (scheduler.group == null) {
            scheduler.group = choose(scheduler);
        }
        return scheduler.group;
    }

    private GroupTally choose(SchedulerTally scheduler) {
        SchedulerSummary.Site site = scheduler.site();
        if (!scheduler.identified() && unidentified.size() < MAX_UNIDENTIFIED) {
            unidentified.add(new GroupTally(site, limits));
            return unidentified.get(unidentified.size() - 1);
        }
        SiteGroups groups = sites.computeIfAbsent(site, unused -> new SiteGroups());
        String name = scheduler.history.name();
        if (groups.named.size() < SchedulerSummary.NAMES_PER_SITE || groups.named.containsKey(name)) {
            return groups.named.computeIfAbsent(name, unused -> new GroupTally(site, limits));
        }
        if (groups.overflow == null) {
            groups.overflow = GroupTally.overflow(site, limits);
        }
        return groups.overflow;
    }

    public void endChunk() {
        retireIf(scheduler -> scheduler.history.ended() && scheduler.lastChunk < chunk);
        tallies.values().forEach(scheduler -> scheduler.cascades.trimTo(CASCADES_KEPT));
        latest = null;
        chunk++;
    }

    /** Retires every scheduler. */
    public List<SchedulerSummary> finish(Labels labels) {
        retireIf(scheduler -> true);
        List<GroupTally> all = new ArrayList<>(unidentified);
        for (SiteGroups groups : sites.values()) {
            all.addAll(groups.named.values());
            if (groups.overflow != null) {
                all.add(groups.overflow);
            }
        }
        return SchedulerSummary.group(all.stream()
                .flatMap(group -> group.summary(labels, selection.focus()).stream())
                .toList());
    }

    /** The adds, fires and cancels that the totals of unsampled schedulers say took place in the recording. */
    public long unsampledOperations() {
        return unsampledOperations;
    }

    /** How many of those have an event. */
    public long unsampledEvents() {
        return unsampledEvents;
    }

    /** About how many adds of sampled schedulers no event stands for, where chance cannot explain that. */
    public long addsLostFromSamples() {
        return addsLostFromSamples;
    }

    private void retireIf(Predicate<SchedulerTally> done) {
        tallies.values().removeIf(scheduler -> {
            boolean retired = done.test(scheduler);
            if (retired) {
                retire(scheduler);
            }
            return retired;
        });
    }

    private void retire(SchedulerTally scheduler) {
        if (!selection.includes(scheduler)) {
            selection.leftOut(scheduler);
            return;
        }
        group(scheduler).retire(scheduler);
        if (!scheduler.history.isDescribed()) {
            timeline.notSampled(
                    scheduler.startNanos(), Long.MAX_VALUE, scheduler.recorded().added());
        }
        scheduler.forEachEngine((onEngine, used) -> {
            int weight = group(scheduler).figures(scheduler, onEngine).sample();
            if (weight == 1) {
                unsampledOperations += used.totals().minus(used.baseline()).operations();
                unsampledEvents += onEngine.recorded().operations();
            } else {
                // Only adds are picked independently of each other, so only their standard error is known.
                long adds = used.totals().minus(used.baseline()).added();
                long lost = adds - onEngine.weighedAdds;
                addsLostFromSamples += lost > adds / 20.0 + 6 * Math.sqrt((double) adds * weight) ? lost : 0;
            }
        });
    }
}
