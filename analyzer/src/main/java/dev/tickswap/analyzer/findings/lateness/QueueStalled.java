package dev.tickswap.analyzer.findings.lateness;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.queue.QueueTrends;
import dev.tickswap.analyzer.analysis.scheduler.Incidents;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.CpuWaits.Answer;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.KindTraits.Trait;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.Stacks;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tasks are due and none starts. Where a run that does not end is the reason, {@link StuckTask} says so instead. */
public final class QueueStalled extends Rule.PerScheduler {
    public static final String NAME = "queue-stalled";

    private static final long SERIOUS_NANOS = SECOND;
    /** A wait behind runs in progress is ordinary for longer. */
    private static final long SERIOUS_BEHIND_RUNS_NANOS = 5 * SECOND;

    /** {@code lasted} is whether no task started after it. */
    private record Stall(
            EvidenceEvent.QueueStalled last, EvidenceEvent.@Nullable Stack stack, long nanos, boolean lasted) {
        boolean behindRuns() {
            return last.running() > 0 && last.running() == last.workers();
        }
    }

    public QueueStalled() {
        super(NAME, EventGroup.EVIDENCE);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return EvidenceLog.of(scheduler, EvidenceEvent.QueueStalled.class)
                .map(series -> stall(scheduler, series))
                // Runs that have ended have their fires, and the rules that read those say more.
                .filter(stall -> !stall.behindRuns() || (stall.lasted && !hasStuckTask(scheduler)))
                // An idle worker's wait for a CPU has a finding of its own.
                .filter(stall -> stall.lasted
                        || (stall.stack != null && stall.stack.entry() != null)
                        || Unexplained.cpuWaits(scheduler).explainsOne(stall.nanos) != Answer.YES)
                .map(stall -> finding(scheduler, stall))
                .max(Comparator.comparing(Finding::severity).thenComparingLong(Finding::extent))
                .stream();
    }

    private static boolean hasStuckTask(SchedulerSummary scheduler) {
        return scheduler.incidents().longRuns().stream().anyMatch(run -> !run.returned());
    }

    private static Stall stall(SchedulerSummary scheduler, EvidenceLog.Series<EvidenceEvent.QueueStalled> series) {
        EvidenceEvent.QueueStalled last = series.last();
        // Behind a backlog the first task is overdue by far more than the workers have been idle.
        boolean backlog = last.overdueNanos() > last.idleNanos() + SECOND
                && scheduler.figures().inRecording().fired() > 0;
        return new Stall(
                last,
                series.peak().stack(),
                backlog ? last.idleNanos() : last.overdueNanos(),
                QueueTrends.lasted(scheduler, last));
    }

    private static Finding finding(SchedulerSummary scheduler, Stall stall) {
        String running = Objects.requireNonNullElse(stall.last.runningTask(), "");
        String message = "On %s, due tasks %s %s, and none started. %s"
                .formatted(
                        Phrases.scheduler(scheduler),
                        stall.lasted ? "were still waiting after" : "waited for at least",
                        Units.duration(stall.nanos),
                        workers(scheduler, stall, running));
        Finding finding = new Finding(
                        NAME,
                        severity(stall),
                        scheduler.name(),
                        Phrases.subject(scheduler, ""),
                        stall.nanos,
                        "%s %s its due tasks%s."
                                .formatted(
                                        Names.quoted(scheduler.name()),
                                        stall.lasted ? "has stopped running" : "paused in running",
                                        hook(stall)
                                                .map(hook -> ": its workers are in " + hook)
                                                .orElse("")),
                        message,
                        advice(scheduler, stall, running))
                .seen(new Span(stall.last.timeNanos() - stall.nanos, stall.last.timeNanos()));
        if (stall.behindRuns()) {
            return finding.withStack(Stacks.frames(scheduler, running))
                    .followingFrom(BlockedByTask.causesFor(scheduler, running));
        }
        if (!stall.lasted) {
            finding = finding.followingFrom(List.of(Phrases.key(BlockedByTask.NAME, scheduler, Event.OTHER_WORK)));
        }
        return stall.stack == null ? finding : finding.withStack(stall.stack.frames());
    }

    private static Severity severity(Stall stall) {
        if (stall.nanos < (stall.behindRuns() ? SERIOUS_BEHIND_RUNS_NANOS : SERIOUS_NANOS)) {
            return Severity.INFO;
        }
        return stall.lasted && stall.nanos >= Incidents.LONG_RUN_NANOS ? Severity.CRITICAL : Severity.WARNING;
    }

    private static String workers(SchedulerSummary scheduler, Stall stall, String running) {
        long workers = stall.last.workers();
        if (workers == 0) {
            return scheduler.swappable() ? "No worker thread was alive." : "None of its threads was seen.";
        }
        if (stall.behindRuns()) {
            return "Every worker was in a run, the longest in " + Phrases.task(scheduler, running) + "."
                    + Stacks.sentence(scheduler, running);
        }
        long idle = workers - stall.last.running();
        String outside = workers == 1
                ? "Its worker was in no task"
                : "%s of its %s %s in no task"
                        .formatted(Units.count(idle), Units.count(workers, "worker"), idle == 1 ? "was" : "were");
        return stall.stack == null
                ? outside + "."
                : "%s: thread %s was %s."
                        .formatted(outside, Names.quoted(stall.stack.thread()), Stacks.place(stall.stack));
    }

    /** The method of a pool's subclass in which the worker was. */
    private static Optional<String> hook(Stall stall) {
        return Stream.of("afterExecute", "beforeExecute")
                .filter(hook -> stall.stack != null
                        && stall.stack.frames().stream().anyMatch(frame -> frame.contains("." + hook + "(")))
                .findFirst();
    }

    private static String advice(SchedulerSummary scheduler, Stall stall, String running) {
        if (stall.behindRuns()) {
            return "Give what %s waits for a timeout, or have it hand its work to another executor."
                    .formatted(Names.brief(Stacks.culprit(scheduler, running)));
        }
        if (stall.last.workers() == 0 && scheduler.swappable()) {
            return "Check that the pool's ThreadFactory returns a thread that can start, and that the JVM can still create threads.";
        }
        Optional<String> hook = hook(stall);
        if (hook.isPresent()) {
            return hook.get()
                    + " runs on the worker and must not block. Call get() there only on a future that isDone(): a periodic task's never completes.";
        }
        return KindTraits.has(scheduler, Trait.EVENT_LOOP)
                ? Stacks.offTheLoop(scheduler)
                : "Remove the wait that the worker's stack shows, or give it a timeout. If the worker only waits for its queue, look for a thread that holds the queue's lock"
                        + (Unexplained.cpuWaits(scheduler).explainsOne(stall.nanos) == Answer.NO
                                ? "."
                                : ", or a lack of CPU.");
    }
}
