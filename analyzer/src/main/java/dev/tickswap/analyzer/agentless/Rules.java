package dev.tickswap.analyzer.agentless;

import static dev.tickswap.analyzer.findings.Rule.MILLISECOND;
import static dev.tickswap.analyzer.findings.Rule.SECOND;

import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.host.LateFromPauses;
import dev.tickswap.analyzer.findings.host.ProcessStalled;
import dev.tickswap.analyzer.findings.lateness.BlockedByTask;
import dev.tickswap.analyzer.findings.lateness.StuckTask;
import dev.tickswap.analyzer.findings.lateness.Unexplained;
import dev.tickswap.analyzer.findings.lifecycle.SchedulerLeak;
import dev.tickswap.analyzer.findings.waste.QueueContention;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The findings that the JDK's events can support. No deadline is known, so none says how late a task was. */
final class Rules {
    /** Among findings of one severity, this is their order. */
    static final List<String> NAMES = List.of(
            StuckTask.NAME,
            ProcessStalled.NAME,
            BlockedByTask.NAME,
            LateFromPauses.NAME,
            SchedulerLeak.NAME,
            QueueContention.NAME,
            Unexplained.NAME);

    /** A scheduler without a free thread for this share of the time is in trouble, whatever else it has to run. */
    private static final double SATURATED_SHARE = 0.4;

    private static final int HOLDS_OF_A_HABIT = 3;
    private static final long NOTABLE_NANOS = 250 * MILLISECOND;
    private static final int NOTABLE_LEAK = 20;
    private static final int SERIOUS_LEAK = 80;

    private Rules() {}

    static Stream<Finding> check(Jvm jvm, List<Scheduler> schedulers) {
        return Stream.of(
                        schedulers.stream().flatMap(one -> one.stuck().stream().map(run -> stuck(one, run))),
                        schedulers.stream()
                                .flatMap(one ->
                                        one.tasks().stream().flatMap(task -> blocking(one, task, jvm.durationNanos()))),
                        schedulers.stream().flatMap(Rules::unexplained),
                        schedulers.stream().flatMap(one -> fellSilent(jvm, one)),
                        leaks(jvm, schedulers),
                        pauses(jvm),
                        stalls(jvm),
                        contention(jvm))
                .flatMap(found -> found)
                .map(finding -> finding.seen(finding.seen().within(new Span(jvm.startNanos(), jvm.endNanos()))));
    }

    private static Severity warningIf(boolean serious) {
        return serious ? Severity.WARNING : Severity.INFO;
    }

    private static String name(Hold hold) {
        return hold.task().isEmpty() ? "A task that no sample names" : hold.task();
    }

    private static Finding ofTask(
            String rule,
            boolean serious,
            Scheduler scheduler,
            Hold hold,
            Spans when,
            String headline,
            String message,
            String advice) {
        Stack stack = hold.stack();
        Finding finding = new Finding(
                rule,
                warningIf(serious),
                scheduler.name(),
                Workers.family(scheduler.name()) + " " + hold.task(),
                when.longestNanos(),
                headline.formatted(Names.brief(name(hold)), Names.quoted(scheduler.name())),
                message + (stack == null ? "" : stack.whereabouts(hold.activity())),
                advice);
        return finding.about(List.of(hold.task()))
                .withStack(stack == null ? List.of() : stack.frames())
                .seen(when.span());
    }

    private static Finding stuck(Scheduler scheduler, Worker.Stuck run) {
        Hold hold = run.hold();
        String message = "%s was running on thread %s of %s in the last thread dump. %s"
                .formatted(
                        name(hold),
                        Names.quoted(run.thread()),
                        scheduler.described(),
                        (run.silent()
                                        ? "The thread had shown no progress for %s."
                                        : "It had held the thread for %s, in one run or in several back to back.")
                                .formatted(Units.duration(hold.nanos())));
        return ofTask(
                StuckTask.NAME,
                run.certain(),
                scheduler,
                hold,
                Spans.of(hold.startNanos(), hold.endNanos(), hold.nanos()),
                run.certain() ? "%s is stuck on %s." : "%s may be stuck on %s.",
                message + (run.certain() ? "" : " Runs too short to be recorded would look the same."),
                "Give what it waits for a timeout. Work that is meant to take long needs a thread of its own.");
    }

    /** Without a thread dump, a thread that is blocked for good looks like one with nothing to do. */
    private static Stream<Finding> fellSilent(Jvm jvm, Scheduler scheduler) {
        long since = scheduler.quietSinceNanos();
        long usualNanos = scheduler.usualWaitNanos();
        if (jvm.lastDumpNanos() > since
                || usualNanos == 0
                || since > jvm.endNanos() - Math.max(3 * SECOND, 10 * usualNanos)) {
            return Stream.empty();
        }
        Finding finding = new Finding(
                StuckTask.NAME,
                Severity.INFO,
                scheduler.name(),
                Workers.family(scheduler.name()),
                jvm.endNanos() - since,
                "%s fell silent, and may be stuck.".formatted(Names.quoted(scheduler.name())),
                "%s woke about every %s, and then left no event in the last %s. A task is stuck there, or nothing is due any more; no thread dump tells which."
                        .formatted(
                                scheduler.described(),
                                Units.duration(usualNanos),
                                Units.duration(jvm.endNanos() - since)),
                "Look up its threads in a thread dump (jcmd PID Thread.print).");
        return Stream.of(finding.seen(new Span(since, jvm.endNanos())));
    }

    private static Stream<Finding> blocking(Scheduler scheduler, Holds.Task task, long durationNanos) {
        Spans blocking = task.blocking();
        Hold worst = task.worst();
        boolean toldAsStuck = scheduler.stuck().stream()
                .anyMatch(run -> run.certain()
                        && run.hold().startNanos() <= worst.startNanos()
                        && run.hold().endNanos() >= worst.endNanos()
                        && run.hold().task().equals(worst.task()));
        if (blocking.count() == 0 || toldAsStuck) {
            return Stream.empty();
        }
        Spans saturated = scheduler.saturated();
        boolean habit = blocking.count() >= HOLDS_OF_A_HABIT;
        boolean neverLetsGo = blocking.longestNanos() >= 2 * SECOND
                && worst.stack() != null
                && worst.stack().repeats()
                && blocking.totalNanos() >= SATURATED_SHARE * durationNanos;
        boolean largePart = 4 * blocking.totalNanos() >= saturated.totalNanos();
        boolean mostOfTheTime = neverLetsGo || (habit && largePart && isMostOfTheTime(saturated));
        boolean timersCameDue =
                scheduler.usualWaitNanos() > 0 && blocking.longestNanos() >= 2 * scheduler.usualWaitNanos();
        String message = "%s held %s of %s %s. %s"
                .formatted(
                        name(worst),
                        scheduler.threads() == 1
                                ? "the only thread"
                                : "the last free one of the " + scheduler.threads() + " threads",
                        scheduler.described(),
                        blocking.count() == 1
                                ? "for " + Units.duration(blocking.longestNanos()) + " without a break"
                                : "%s, for up to %s at a time and %s in all"
                                        .formatted(
                                                Units.count(blocking.count(), "time"),
                                                Units.duration(blocking.longestNanos()),
                                                Units.duration(blocking.totalNanos())),
                        timersCameDue
                                ? "At other times a task starts there about every %s or sooner, so timers probably waited."
                                        .formatted(Units.duration(scheduler.usualWaitNanos()))
                                : "Any timer that came due had to wait; the recording does not show whether one did. A scheduler that is meant for this task alone looks the same.");
        return Stream.of(ofTask(
                BlockedByTask.NAME,
                mostOfTheTime || (timersCameDue && (habit || blocking.longestNanos() >= SECOND)),
                scheduler,
                worst,
                blocking,
                "%s leaves %s without a free thread"
                        + (timersCameDue ? "." : "; the file cannot show whether that made a timer late."),
                message,
                (timersCameDue ? "Have" : "See whether a timer waits with tickswap report --pid PID. If one does, have")
                        + " the task hand its work to another executor, or "
                        + (scheduler.isTimer() ? "give it a Timer of its own." : "give the pool more core threads.")));
    }

    /** From the first of them to the last, so that a long recording does not hide a bad minute. */
    private static boolean isMostOfTheTime(Spans spans) {
        return spans.totalNanos() >= Math.max(SECOND, SATURATED_SHARE * spans.extentNanos());
    }

    private static Stream<Finding> unexplained(Scheduler scheduler) {
        Spans gaps = scheduler.unexplained();
        if (gaps.longestNanos() < NOTABLE_NANOS || !isMostOfTheTime(gaps)) {
            return Stream.empty();
        }
        return Stream.of(new Finding(
                        Unexplained.NAME,
                        Severity.INFO,
                        scheduler.name(),
                        Workers.family(scheduler.name()),
                        gaps.longestNanos(),
                        "%s is busy for long stretches that no event explains."
                                .formatted(Names.quoted(scheduler.name())),
                        "A thread of %s went without a recorded wait for work %s, for up to %s. Too few events and samples show what it did: it may have been in one long run, or in many short ones."
                                .formatted(
                                        scheduler.described(),
                                        Units.count(gaps.count(), "time"),
                                        Units.duration(gaps.longestNanos())),
                        "Record with the agent, which times every run.")
                .seen(gaps.span()));
    }

    /** Schedulers that are older than the recording have no call site, so their threads' names stand in. */
    private static Stream<Finding> leaks(Jvm jvm, List<Scheduler> schedulers) {
        return schedulers.stream()
                .collect(Collectors.groupingBy(
                        one -> one.site().isEmpty() ? Workers.family(one.name()) : one.site(),
                        TreeMap::new,
                        Collectors.toList()))
                .entrySet()
                .stream()
                .flatMap(alike -> leak(jvm, alike.getKey(), alike.getValue()));
    }

    private static Stream<Finding> leak(Jvm jvm, String origin, List<Scheduler> alike) {
        long alive = alike.stream().filter(Scheduler::alive).count();
        long made = alike.size() + jvm.forgottenBySite().getOrDefault(origin, 0L);
        if (alive < NOTABLE_LEAK || 2 * alive < made) {
            return Stream.empty();
        }
        Scheduler first = alike.get(0);
        String example = alike.get(alike.size() - 1).name();
        boolean older = first.site().isEmpty();
        String noun = first.isTimer() ? "Timer" : "pool";
        String who = older ? "Code that names its threads like " + Names.quoted(example) : origin;
        Finding finding = new Finding(
                SchedulerLeak.NAME,
                warningIf(alive >= SERIOUS_LEAK),
                example,
                origin,
                alive,
                "%s leaks %ss.".formatted(older ? who : Names.brief(who), noun),
                "%s started %s %s the recording, and %s still running at its end."
                        .formatted(
                                who,
                                Units.count(made, noun),
                                older ? "before" : "during",
                                Units.count(alive) + " were"),
                "Share one scheduler, or call %s on each when its owner closes: each keeps a thread until then."
                        .formatted(first.isTimer() ? "cancel()" : "shutdown()"));
        return Stream.of(finding.seen(new Span(first.startNanos(), jvm.endNanos())));
    }

    private static Stream<Finding> pauses(Jvm jvm) {
        Spans late = jvm.lateFromPauses();
        boolean frequent =
                late.count() >= 5 && jvm.collections().count() >= 5 && jvm.pausedNanos() >= jvm.durationNanos() / 20;
        boolean collector = jvm.collections().totalNanos() >= jvm.pausedNanos() / 2;
        return ofJvm(
                LateFromPauses.NAME,
                frequent || late.longestNanos() >= NOTABLE_NANOS,
                late,
                (collector ? "Garbage collection" : "The JVM's safepoints") + " made timers late.",
                "JVM pauses delayed %s of scheduler threads, by up to %s. The JVM was paused for %s of %s, %s."
                        .formatted(
                                Units.count(late.count(), "wake-up"),
                                Units.duration(late.longestNanos()),
                                Units.duration(jvm.pausedNanos()),
                                Units.duration(jvm.durationNanos()),
                                jvm.collections().count() == 0
                                        ? "never by the collector"
                                        : Units.duration(jvm.collections().totalNanos()) + " of that in "
                                                + Units.count(jvm.collections().count(), "collector pause")),
                collector
                        ? "Find what sets off the collections with -Xlog:gc. Then allocate less, drop System.gc() calls, or use a low-pause collector."
                        : "Find the VM operations with -Xlog:safepoint; thread dumps, heap dumps and class redefinition are the usual ones.");
    }

    private static Stream<Finding> stalls(Jvm jvm) {
        Spans stalls = jvm.stalls();
        return ofJvm(
                ProcessStalled.NAME,
                stalls.longestNanos() >= SECOND,
                stalls,
                "The process did not run for %s.".formatted(Units.duration(stalls.longestNanos())),
                "%s of scheduler threads came up to %s after the timeout that they asked for. The JVM was not pausing, and no task is to blame."
                        .formatted(Units.count(stalls.count(), "wake-up"), Units.duration(stalls.longestNanos())),
                "Look outside the JVM: a container's CPU limit, a stop signal or a debugger, swapping, or a host with no CPU to spare.");
    }

    private static Stream<Finding> contention(Jvm jvm) {
        Spans waits = jvm.lockWaits();
        return jvm.longestLockWait().stream()
                .filter(longest -> waits.totalNanos() >= Math.max(NOTABLE_NANOS, jvm.durationNanos() / 10))
                .flatMap(longest -> ofJvm(
                                QueueContention.NAME,
                                waits.count() >= 20 && waits.totalNanos() >= jvm.durationNanos() / 2,
                                waits,
                                "Threads wait for the lock of a scheduler's queue.",
                                "Threads waited %s for the lock of a scheduler's queue, for %s in all; shorter waits are not recorded. Thread %s waited longest, for %s%s."
                                        .formatted(
                                                Units.count(waits.count(), "time"),
                                                Units.duration(waits.totalNanos()),
                                                Names.quoted(longest.thread().text()),
                                                Units.duration(waits.longestNanos()),
                                                longest.stack().place().isEmpty()
                                                        ? ""
                                                        : " at "
                                                                + Names.brief(longest.stack()
                                                                        .place())),
                                "Spread the timers over several schedulers, or schedule and cancel less often.")
                        .map(found -> found.withStack(longest.stack().frames())));
    }

    private static Stream<Finding> ofJvm(
            String rule, boolean serious, Spans when, String headline, String message, String advice) {
        return when.count() == 0
                ? Stream.empty()
                : Stream.of(
                        new Finding(rule, warningIf(serious), "", "", when.longestNanos(), headline, message, advice)
                                .seen(when.span()));
    }
}
