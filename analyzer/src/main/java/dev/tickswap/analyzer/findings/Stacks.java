package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a thread's stack adds to a finding. */
public final class Stacks {
    private static final List<String> BLOCKING_CALLS = List.of(
            "java.lang.Thread.sleep",
            "java.lang.Object.wait",
            "jdk.internal.misc.Unsafe.park",
            "java.net.Inet4AddressImpl.",
            "java.net.Inet6AddressImpl.",
            "sun.nio.ch.Net.poll",
            "sun.nio.ch.SocketDispatcher.read");

    private Stacks() {}

    /**
     * The stack that was taken furthest into a run of this task. Of a loop's other work, only the commonest place counts,
     * and class loading only if there is no other.
     */
    static Optional<EvidenceEvent.RunStack> of(SchedulerSummary scheduler, String task) {
        return EvidenceLog.of(scheduler, EvidenceEvent.RunStack.class)
                .filter(series -> series.last().task().equals(task))
                .collect(Collectors.groupingBy(
                        series -> task.equals(Event.OTHER_WORK)
                                ? String.valueOf(series.last().stack().frame())
                                : "",
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparing((List<EvidenceLog.Series<EvidenceEvent.RunStack>> place) ->
                                !loadsAClass(place.get(0).last().stack().frames()))
                        .thenComparingLong(place -> Sums.sum(
                                place, series -> series.count() * series.last().runningNanos())))
                .stream()
                .flatMap(List::stream)
                .map(EvidenceLog.Series::last)
                .max(Comparator.comparingLong(EvidenceEvent.RunStack::runningNanos));
    }

    public static List<String> frames(SchedulerSummary scheduler, String task) {
        return of(scheduler, task).map(run -> run.stack().frames()).orElse(List.of());
    }

    /** The task itself; or, if that is only the JDK's or a library's way to call back, the method that it called. */
    public static String culprit(SchedulerSummary scheduler, String task) {
        return of(scheduler, task)
                .filter(EvidenceEvent.RunStack::wrapper)
                .map(run -> run.stack().entry())
                .map(entry -> entry.replaceFirst(":\\d+$", ""))
                .orElse(task);
    }

    /** A sentence, after a space, that says where a long run of the task was; empty if no stack was taken. */
    public static String sentence(SchedulerSummary scheduler, String task) {
        return of(scheduler, task)
                .map(run -> " Its thread was " + place(run.stack()) + ".")
                .orElse("");
    }

    /** Whether a long run of the task was seen to wait for something, which no lack of CPU explains. */
    public static boolean isBlockingCall(SchedulerSummary scheduler, String task) {
        return frames(scheduler, task).stream()
                .limit(1)
                .anyMatch(frame -> BLOCKING_CALLS.stream().anyMatch(frame::startsWith));
    }

    /** Whether a long run of the task was seen to load or initialize a class, which it does only once. */
    public static boolean isLoadingAClass(SchedulerSummary scheduler, String task) {
        return loadsAClass(frames(scheduler, task));
    }

    private static boolean loadsAClass(List<String> frames) {
        return frames.stream()
                .anyMatch(
                        frame -> frame.startsWith("java.lang.ClassLoader.loadClass(") || frame.contains(".<clinit>("));
    }

    /** The advice for an event loop whose timers wait for its other work. */
    public static String offTheLoop(SchedulerSummary scheduler) {
        return "Move %s off the event loop, to an executor of its own: the loop's timers run only between its handlers and tasks."
                .formatted(of(scheduler, Event.OTHER_WORK)
                        .map(run -> run.stack().frame())
                        .map(frame -> "the work in " + Names.brief(frame))
                        .orElse("slow work"));
    }

    /** As {@code in Export.write:31, under Export.run:12}. */
    public static String place(EvidenceEvent.Stack stack) {
        String entry = stack.entry();
        String frame = stack.frame();
        if (entry == null || frame == null) {
            return stack.frames().isEmpty()
                    ? "in native code"
                    : "in " + Names.brief(stack.frames().get(0).replaceFirst("\\(.*", ""));
        }
        return "in " + Names.brief(frame) + (frame.equals(entry) ? "" : ", under " + Names.brief(entry));
    }
}
