package dev.tickswap.analyzer.recording;

import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.State;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One scheduler and its engines over time: the model that every command shares.
 *
 * <p>The agent describes a scheduler by statistics, about once a second, whose totals count from its creation. A change
 * of engine or policy starts a new {@link Generation}, with one set of statistics on either side. Two threads write
 * statistics, so they may be seen in any order. Only the first and the last of each generation are kept, and so the
 * size of a history follows the number of swaps, not its age.
 */
public final class SchedulerHistory {
    /** Oldest first. Nearly always there is one. */
    private final List<Generation> generations = new ArrayList<>(1);

    private Event.@Nullable Created created;
    private long endedNanos = Long.MAX_VALUE;
    private long peakDepth;

    /** The time that a scheduler spent on one engine and policy. A change by {@code tick=auto} stays within it. */
    public record Generation(Event.Stats first, Event.Stats last) {
        /** 0 at the scheduler's creation, and one more after each change. */
        public int number() {
            return first.generation();
        }

        public Setup setup() {
            return last.setup();
        }

        private Generation with(Event.Stats stats) {
            return new Generation(
                    stats.timeNanos() < first.timeNanos() ? stats : first, follows(stats, last) ? stats : last);
        }
    }

    /** Takes any of the scheduler's events, in any order. Those that do not describe it are ignored. */
    public void see(Event.OfScheduler event) {
        if (event instanceof Event.Stats stats) {
            see(stats);
        } else if (event instanceof Event.Created creation) {
            created = creation;
        }
    }

    private void see(Event.Stats stats) {
        peakDepth = Math.max(peakDepth, stats.peakDepth());
        if (stats.ended()) {
            endedNanos = Math.min(endedNanos, stats.timeNanos());
        }
        int index = generations.size();
        while (index > 0 && generations.get(index - 1).number() > stats.generation()) {
            index--;
        }
        if (index > 0 && generations.get(index - 1).number() == stats.generation()) {
            generations.set(index - 1, generations.get(index - 1).with(stats));
        } else {
            generations.add(index, new Generation(stats, stats));
        }
    }

    /** Whether these statistics would become the {@link #last}. */
    public boolean isNews(Event.Stats stats) {
        Event.Stats last = last();
        return last == null
                || stats.generation() > last.generation()
                || (stats.generation() == last.generation() && follows(stats, last));
    }

    /** An end is final, even if a periodic round that began before it is written later. */
    private static boolean follows(Event.Stats stats, Event.Stats earlier) {
        return stats.timeNanos() >= earlier.timeNanos() && (stats.ended() || !earlier.ended());
    }

    /** Oldest first; empty until statistics have been seen. */
    public List<Generation> generations() {
        return Collections.unmodifiableList(generations);
    }

    /**
     * The generation in force at a time; null until statistics have been seen. One ends with its last statistics, so
     * that events and totals are divided at the same instant.
     */
    public @Nullable Generation generationAt(long timeNanos) {
        return generations.isEmpty() ? null : generations.get(indexAt(timeNanos));
    }

    /** The place of {@link #generationAt} among the {@link #generations}, or -1. */
    public int indexAt(long timeNanos) {
        int index = generations.size() - 1;
        while (index > 0 && timeNanos <= generations.get(index - 1).last.timeNanos()) {
            index--;
        }
        return index;
    }

    public Event.@Nullable Stats first() {
        return generations.isEmpty() ? null : generations.get(0).first;
    }

    public Event.@Nullable Stats last() {
        return generations.isEmpty() ? null : generations.get(generations.size() - 1).last;
    }

    /** Null if its creation was not recorded, as when it is older than the recording. */
    public Event.@Nullable Created created() {
        return created;
    }

    /** Whether statistics have been seen. Until then its name and options are not known. */
    public boolean isDescribed() {
        return !generations.isEmpty();
    }

    public String name() {
        Event.Stats last = last();
        return last == null ? createdAt() : last.name();
    }

    public SchedulerKind kind() {
        Event.Stats last = last();
        return last != null ? last.kind() : created != null ? created.kind() : SchedulerKind.UNKNOWN;
    }

    public String createdAt() {
        Event.Stats last = last();
        return last != null ? last.createdAt() : created != null ? created.createdAt() : Event.UNKNOWN;
    }

    /** Its latest engine and options. */
    public Setup setup() {
        Event.Stats last = last();
        return last != null ? last.setup() : Setup.ofEngine(created == null ? Event.UNKNOWN : created.engine());
    }

    public State state() {
        Event.Stats last = last();
        return last == null ? State.RUNNING : last.state();
    }

    public boolean ended() {
        Event.Stats last = last();
        return last != null && last.ended();
    }

    /** When it was first seen to have ended, or {@link Long#MAX_VALUE}. */
    public long endedNanos() {
        return endedNanos;
    }

    /** The greatest {@code peakDepth} of all its statistics. */
    public long peakDepth() {
        return peakDepth;
    }

    /** What {@code --scheduler TEXT} means: its name or creation site contains the text, in any case. */
    public boolean matches(String text) {
        String wanted = text.strip().toLowerCase(Locale.ROOT);
        return name().toLowerCase(Locale.ROOT).contains(wanted)
                || createdAt().toLowerCase(Locale.ROOT).contains(wanted);
    }
}
