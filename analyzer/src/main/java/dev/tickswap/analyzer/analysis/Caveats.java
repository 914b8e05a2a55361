package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.measure.Window;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.MemoryLimits;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Sample;
import java.util.ArrayList;
import java.util.List;

/** What a reader must be told about the figures of one recording. */
final class Caveats {
    private Caveats() {}

    static List<String> lostReports(Jvm jvm) {
        if (jvm.lostReports() == 0) {
            return List.of();
        }
        return List.of(
                "%s lacks some counts and events: the agent failed to note them %s, as it can when the heap or a stack is full. The timers themselves ran on"
                        .formatted(jvm.source(), Units.count(jvm.lostReports(), "time")));
    }

    /** Runs in progress and calls under way at either end have a total but no event, hence the allowance. */
    static List<String> missingEvents(Jvm jvm, long operations, long events) {
        if (operations - events <= 100 + operations / 100) {
            return List.of();
        }
        return List.of(
                "%s has events for only %s of its %s adds, fires and cancels; %sthe other figures cover what is there"
                        .formatted(
                                jvm.source(),
                                Units.count(events),
                                Units.count(operations),
                                jvm.lostReports() == 0 ? "the totals are exact, " : ""));
    }

    static List<String> incompleteSample(Jvm jvm, long lostAdds) {
        return lostAdds == 0
                ? List.of()
                : List.of(
                        "%s has lost part of its sample, the events of about %s timers; figures other than the totals cover what is there"
                                .formatted(jvm.source(), Units.count(lostAdds)));
    }

    static List<String> notes(Window window, Jvm jvm, Figures overall, List<SchedulerSummary> schedulers, Focus focus) {
        List<String> notes = new ArrayList<>(jvm.noEffect());
        if (window.isStretch()) {
            notes.add("Totals and figures are of the chosen stretch"
                    + (overall.totals().rejected() > 0
                            ? ", but a rejection within a second of either end may be on the wrong side. "
                            : ". ")
                    + jvm.source() + " covers "
                    + window.recorded().describe() + ".");
        }
        if (focus.narrowsTasks()) {
            notes.add(
                    "Adds, fires, cancels and failures are those of the matching tasks within the recording"
                            + (overall.estimated() ? ", and all but the failures are estimates" : "")
                            + ". Queue depth, cascades, call cost, rejections and wake-ups are those of their whole schedulers.");
        }
        if (overall.sample()
                        > Sums.max(schedulers, scheduler -> scheduler.setup().sample())
                && overall.estimated()
                && jvm.formatVersion() > 2) {
            notes.add(
                    (overall.sample() == Sample.NONE
                                    ? "For a time no timer was recorded, to spare the disk, and the estimates leave that time out"
                                    : "The busiest timers were thinned, at most to one in "
                                            + Units.count(overall.sample()))
                            + ". A scheduler's totals, maximum skew and queue depth are exact. Percentiles, causes and figures per task are estimates. Long runs, very late fires and failures are kept beside the sample, at a bounded rate. sample=1 or --sample 1 records every event.");
        } else if (overall.estimated() && !jvm.isFormat1()) {
            notes.add(
                    "One timer in " + Units.count(overall.sample()) + " was recorded (sample=" + overall.sample()
                            + "). A scheduler's totals, maximum skew, queue depth and cascades are exact. Percentiles, causes and figures per task are estimates. Long runs, very late fires and failures are kept beside the sample: they count for maxima, the worst fires and findings, but not for the estimates.");
        } else if (overall.estimated()) {
            notes.add(
                    "One timer in " + Units.count(overall.sample()) + " was recorded (sample=" + overall.sample()
                            + "). Totals, maximum skew, queue depth and cascades are exact. Percentiles, run times, causes and figures per task are estimates, and the worst fires are the worst of the sample. A periodic timer is recorded with all its runs or not at all, so findings about one can be missed.");
        }
        if (overall.cascade().estimated()) {
            notes.add("Cascades were too many to record each, so their figures are estimates.");
        }
        if (jvm.collector().equals(Event.UNKNOWN)) {
            notes.add(
                    "The JDK's collector events were not recorded, so skew from JVM pauses may be put down to other causes.");
        }
        if (jvm.isFormat1() && jvm.javaVersion().matches("(2[5-9]|[3-9]\\d)(\\D.*)?")) {
            notes.add(
                    "From JDK 25 on, ForkJoinPool has a scheduler of its own, which tickswap does not see: it runs CompletableFuture's timeouts and delays, and wakes sleeping virtual threads.");
        }
        if (Sums.all(schedulers, SchedulerSummary::tasks).stream()
                .anyMatch(task -> task.name().equals(MemoryLimits.OTHER_TASKS))) {
            notes.add("Tasks beyond the first " + Units.count(MemoryLimits.MAX_TASKS) + " are shown together as "
                    + MemoryLimits.OTHER_TASKS + ".");
        }
        return List.copyOf(notes);
    }
}
