package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a thread's stack adds to a finding. */
public final class Stacks {
    private Stacks() {}

    /** The stack that was taken furthest into a run of this task. */
    static Optional<EvidenceEvent.RunStack> of(SchedulerSummary scheduler, String task) {
        return EvidenceLog.latest(scheduler, EvidenceEvent.RunStack.class).stream()
                .filter(run -> run.task().equals(task))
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
