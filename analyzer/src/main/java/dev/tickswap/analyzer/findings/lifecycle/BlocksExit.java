package dev.tickswap.analyzer.findings.lifecycle;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.KindTraits.Trait;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.State;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code main} has ended, and only a scheduler's thread keeps the JVM up. Some programs are meant to live so. */
public final class BlocksExit extends Rule.PerScheduler {
    private static final long NOTABLE_NANOS = 900 * MILLISECOND;
    private static final long SERIOUS_NANOS = 1_500 * MILLISECOND;

    private static final Pattern IN_MAIN = Pattern.compile(".*\\.main(:\\d+)?");

    public BlocksExit() {
        super("blocks-exit", EventGroup.EVIDENCE);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return EvidenceLog.latest(scheduler, EvidenceEvent.ExitBlocked.class).stream()
                .filter(exit -> exit.blockedNanos() >= NOTABLE_NANOS && !exit.managed())
                .max(Comparator.comparingLong(EvidenceEvent.ExitBlocked::blockedNanos))
                .map(exit -> finding(scheduler, exit))
                .stream();
    }

    private Finding finding(SchedulerSummary scheduler, EvidenceEvent.ExitBlocked exit) {
        String task = exit.task();
        // A program that stops the scheduler itself, or whose main sets up a job and returns, means to wait for it.
        boolean meant = scheduler.inState(State.RUNNING) + scheduler.inState(State.COLLECTED) == 0
                || (task != null && exit.periodic() && isInMain(scheduler, task));
        String message =
                "main has ended, but thread %s of the %s %s is no daemon, and kept the JVM up for at least %s. %s"
                        .formatted(
                                Names.quoted(exit.thread()),
                                KindTraits.of(scheduler).noun(),
                                Phrases.scheduler(scheduler),
                                Units.duration(exit.blockedNanos()),
                                task == null
                                        ? "No task was waiting in it."
                                        : (exit.periodic() ? "It repeats " : "It waits to run ")
                                                + Phrases.task(scheduler, task) + ".");
        return new Finding(
                        name(),
                        meant || exit.blockedNanos() < SERIOUS_NANOS ? Severity.INFO : Severity.WARNING,
                        scheduler.name(),
                        Phrases.subject(scheduler, ""),
                        exit.blockedNanos(),
                        "%s keeps the JVM up after main has ended.".formatted(Names.quoted(scheduler.name())),
                        message,
                        "Unless the JVM is meant to stay up, call %s on it before main returns, or make its thread a daemon with %s."
                                .formatted(
                                        KindTraits.of(scheduler).stopCall(),
                                        KindTraits.has(scheduler, Trait.LIKE_TIMER)
                                                ? "new Timer(name, true)"
                                                : "a ThreadFactory"))
                .seen(new Span(exit.timeNanos() - exit.blockedNanos(), exit.timeNanos()))
                .followingFrom(List.of(
                        Phrases.key(ShutdownDelayed.NAME, scheduler, ""),
                        new Finding.Key(SchedulerLeak.NAME, scheduler.createdAt())));
    }

    private static boolean isInMain(SchedulerSummary scheduler, String task) {
        return IN_MAIN.matcher(scheduler.task(task).map(TaskSummary::site).orElse(scheduler.createdAt()))
                .matches();
    }
}
