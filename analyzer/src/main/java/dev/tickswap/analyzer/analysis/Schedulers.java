package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Totals;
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
final class Schedulers {
    /** Cascades kept from earlier chunks. A fire that is later than that many has them put down to its busy worker. */
    private static final int CASCADES_KEPT = 4096;

    /** Groups for single schedulers whose timers must be counted before it is known where they come from. */
    private static final int MAX_STRAYS = 64;

    private final Window window;
    private final GroupTally.Room room = new GroupTally.Room();
    private final Map<Long, SchedulerTrack> tracks = new HashMap<>();
    private final Map<SchedulerSummary.Site, SiteGroups> sites = new HashMap<>();
    private final List<GroupTally> strays = new ArrayList<>();
    private @Nullable SchedulerTrack latest;
    private long latestId;
    private int chunk;
    private long unsampledOperations;
    private long unsampledEvents;

    private static final class SiteGroups {
        final Map<String, GroupTally> named = new HashMap<>();

        @Nullable
        GroupTally overflow;
    }

    Schedulers(Window window) {
        this.window = window;
    }

    SchedulerTrack track(long schedulerId) {
        // Events come in batches by thread, and so mostly by scheduler.
        if (latest != null && latestId == schedulerId) {
            return latest;
        }
        SchedulerTrack track = tracks.get(schedulerId);
        if (track == null) {
            track = new SchedulerTrack(window);
            tracks.put(schedulerId, track);
        }
        track.lastChunk = chunk;
        latest = track;
        latestId = schedulerId;
        return track;
    }

    /** The scheduler's group, which is settled by what is known of it at the first call. */
    GroupTally group(SchedulerTrack track) {
        if (track.group == null) {
            track.group = choose(track);
        }
        return track.group;
    }

    private GroupTally choose(SchedulerTrack track) {
        SchedulerSummary.Site site = track.site();
        if (!track.identified() && strays.size() < MAX_STRAYS) {
            strays.add(new GroupTally(site, room));
            return strays.get(strays.size() - 1);
        }
        SiteGroups groups = sites.computeIfAbsent(site, unused -> new SiteGroups());
        if (groups.named.size() < SchedulerSummary.NAMES_PER_SITE || groups.named.containsKey(track.name())) {
            return groups.named.computeIfAbsent(track.name(), unused -> new GroupTally(site, room));
        }
        if (groups.overflow == null) {
            groups.overflow = new GroupTally(site, room);
        }
        return groups.overflow;
    }

    void endChunk() {
        retireIf(track -> track.ended() && track.lastChunk < chunk);
        tracks.values().forEach(track -> track.cascades.trimTo(CASCADES_KEPT));
        latest = null;
        chunk++;
    }

    /** Retires every scheduler. */
    List<SchedulerSummary> finish(String host, Map<String, String> taskSites) {
        retireIf(track -> true);
        List<SchedulerSummary> summaries = new ArrayList<>();
        strays.forEach(group -> summaries.add(group.summary(false, host, window.startNanos(), taskSites)));
        for (SiteGroups groups : sites.values()) {
            groups.named
                    .values()
                    .forEach(group -> summaries.add(group.summary(false, host, window.startNanos(), taskSites)));
            if (groups.overflow != null) {
                summaries.add(groups.overflow.summary(true, host, window.startNanos(), taskSites));
            }
        }
        return SchedulerSummary.group(summaries);
    }

    /** The adds, fires and cancels that the totals of unsampled schedulers say took place in the recording. */
    long unsampledOperations() {
        return unsampledOperations;
    }

    /** How many of those have an event. */
    long unsampledEvents() {
        return unsampledEvents;
    }

    private void retireIf(Predicate<SchedulerTrack> done) {
        tracks.values().removeIf(track -> {
            boolean retired = done.test(track);
            if (retired) {
                retire(track);
            }
            return retired;
        });
    }

    private void retire(SchedulerTrack track) {
        GroupTally group = group(track);
        group.retire(track);
        if (track.site().setup().sample() == 1) {
            Totals inRecording = track.totals().minus(track.baseline());
            unsampledOperations += inRecording.operations();
            unsampledEvents += track.recorded().operations();
        }
    }
}
