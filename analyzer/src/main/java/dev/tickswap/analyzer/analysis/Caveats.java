package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.recording.Totals;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.List;

/** What a reader must be told about the figures of one recording. */
final class Caveats {
    private Caveats() {}

    static List<String> lateStart(Jvm jvm, Figures overall) {
        Totals before = overall.beforeRecording();
        if (before.operations() == 0) {
            return List.of();
        }
        return List.of(
                "%s begins after its schedulers did: the totals include %s, %s and %s from before the recording, which the other figures do not cover"
                        .formatted(
                                jvm.source(),
                                Units.count(before.added(), "add"),
                                Units.count(before.fired(), "fire"),
                                Units.count(before.cancelled(), "cancel")));
    }

    /** Runs in progress and calls under way at either end have a total but no event, hence the allowance. */
    static List<String> missingEvents(Jvm jvm, long operations, long events) {
        if (operations - events <= 100 + operations / 100) {
            return List.of();
        }
        return List.of(
                "%s has events for only %s of its %s adds, fires and cancels; the totals are exact, the other figures cover what is there"
                        .formatted(jvm.source(), Units.count(events), Units.count(operations)));
    }

    static List<String> notes(Jvm jvm, Figures overall, List<SchedulerSummary> schedulers) {
        List<String> notes = new ArrayList<>();
        if (overall.estimated()) {
            notes.add(
                    "One timer in " + Units.count(overall.sample()) + " was recorded (sample=" + overall.sample()
                            + "). Totals, maximum skew, queue depth and cascades are exact. Percentiles, run times, causes and figures per task are estimates, and the worst fires are the worst of the sample. A periodic timer is recorded with all its runs or not at all, so findings about one can be missed.");
        }
        if (jvm.collector().equals(Event.UNKNOWN)) {
            notes.add(
                    "The JDK's collector events were not recorded, so skew from JVM pauses may be put down to other causes.");
        }
        if (jvm.javaVersion().matches("(2[5-9]|[3-9]\\d)(\\D.*)?")) {
            notes.add(
                    "From JDK 25 on, ForkJoinPool has a scheduler of its own, which tickswap does not see: it runs CompletableFuture's timeouts and delays, and wakes sleeping virtual threads.");
        }
        if (Sums.all(schedulers, SchedulerSummary::tasks).stream()
                .anyMatch(task -> task.name().equals(GroupTally.OTHER_TASKS))) {
            notes.add("Tasks beyond the first " + Units.count(GroupTally.Room.MAX_TASKS) + " are shown together as "
                    + GroupTally.OTHER_TASKS + ".");
        }
        return List.copyOf(notes);
    }
}
