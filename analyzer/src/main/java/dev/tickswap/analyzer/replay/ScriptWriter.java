package dev.tickswap.analyzer.replay;

import static dev.tickswap.analyzer.replay.ReplayTimer.NEVER;

import dev.tickswap.analyzer.replay.Script.Stay;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Sample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/*
 * Turns one scheduler's steps into stays in its queue, and fills in what the recording lacks.
 *
 * A periodic task is re-armed when and for when it really was. Deriving its runs from the period alone would need its
 * run times, and would make millions of runs out of a fixed delay of 1 ns.
 *
 * A timer older than the recording has no add. Its fire gives its deadline; if it is cancelled, or outlasts the
 * recording, the deadline is a guess. Leaving those out would empty the queue, and depth is what sets engines apart.
 * For the same reason a sampled timer is copied. Where the weight changed, a one-shot can lack its add or its end, so
 * only those of the thinnest sample are used.
 */
final class ScriptWriter {
    /** Fewer sampled timers say too little about the rest: one busy periodic task would become N of them. */
    private static final int FEWEST_TO_COPY = 30;

    private static final long MOST_JITTER_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final SchedulerLog log;
    private final long startNanos;
    private final long endNanos;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Group oneShots = new Group();
    private final Group periodic = new Group();
    private final Group loneRuns = new Group();
    private final List<Step> cancelsWithoutAdd = new ArrayList<>();
    private long guessed;

    private static final class Group {
        final List<Stay> stays = new ArrayList<>();

        /** Of each stay; 0 where the option {@code sample} says it. */
        final List<Integer> weights = new ArrayList<>();

        int timers;

        void add(Stay stay, int weight) {
            stays.add(stay);
            weights.add(weight);
        }
    }

    ScriptWriter(SchedulerLog log, long startNanos, long endNanos) {
        this.log = log;
        this.startNanos = startNanos;
        this.endNanos = endNanos;
    }

    /** Sorts {@code steps}. */
    Script write(List<Step> steps) {
        steps.sort(Comparator.comparingLong(Step::timerId)
                .thenComparingLong(Step::timeNanos)
                .thenComparing(Step::kind));
        int from = 0;
        for (int to = 1; to <= steps.size(); to++) {
            if (to == steps.size() || steps.get(to).timerId() != steps.get(from).timerId()) {
                follow(steps.subList(from, to));
                from = to;
            }
        }
        guessCancelledDeadlines();
        List<Stay> stays = new ArrayList<>();
        copy(oneShots, stays);
        copy(periodic, stays);
        copy(loneRuns, stays);
        addUnseen(stays);
        return new Script(log, stays, startNanos, endNanos);
    }

    /** How many of the timers written have a guessed deadline. */
    long guessed() {
        return guessed;
    }

    /** Follows one timer. Its add is written after the fact, and so can come later than its first fire. */
    private void follow(List<Step> steps) {
        Step armed = null;
        Step cancel = null;
        Group group = oneShots;
        int weight = 0;
        for (Step step : steps) {
            switch (step.kind()) {
                case ADD -> armed = step;
                case REARM, LONE_RUN -> group = periodic;
                case CANCEL, CANCEL_RETAINED -> cancel = step;
                case FIRE -> {}
            }
            weight = Math.max(weight, step.ownWeight());
        }
        if (group == oneShots && weight < log.oneShotWeight()) {
            weight = log.oneShotWeight();
            if (!Sample.has(log.id(), steps.get(0).timerId(), weight)) {
                return;
            }
        }
        group.timers++;
        Step fired = null;
        for (Step step : steps) {
            if (step.kind() == Step.Kind.FIRE) {
                Step before = armed != null ? armed : fired;
                long addNanos = before == null ? startNanos : Math.min(before.timeNanos(), step.timeNanos());
                group.add(
                        new Stay(addNanos, step.deadlineNanos(), NEVER, false),
                        group == periodic ? step.ownWeight() : weight);
                armed = null;
                fired = step;
            } else if (step.kind() == Step.Kind.REARM) {
                armed = step;
            } else if (step.kind() == Step.Kind.LONE_RUN) {
                loneRuns.add(new Stay(step.timeNanos(), step.deadlineNanos(), NEVER, false), step.ownWeight());
                loneRuns.timers++;
                armed = null;
                fired = step;
            }
        }
        if (armed != null && !(armed.kind() == Step.Kind.REARM && stoppedBefore(armed, cancel))) {
            group.add(
                    stay(armed.timeNanos(), armed.deadlineNanos(), cancel),
                    group == periodic ? armed.ownWeight() : weight);
        } else if (fired == null && cancel != null) {
            cancelsWithoutAdd.add(cancel);
        }
    }

    /** Whether a periodic task's last run threw, or was cancelled while it ran. */
    private boolean stoppedBefore(Step rearm, @Nullable Step cancel) {
        return log.failed(rearm.timerId()) || (cancel != null && cancel.timeNanos() < rearm.timeNanos());
    }

    private Stay stay(long addNanos, long deadlineNanos, @Nullable Step cancel) {
        return cancel == null
                ? new Stay(addNanos, deadlineNanos, NEVER, false)
                : new Stay(
                        addNanos,
                        deadlineNanos,
                        cancel.timeNanos(),
                        cancel.kind() == Step.Kind.CANCEL_RETAINED || log.hidesRetainedAt(cancel.timeNanos()));
    }

    private void guessCancelledDeadlines() {
        if (cancelsWithoutAdd.isEmpty()) {
            return;
        }
        long[] timeLeft = oneShots.stays.stream()
                .filter(stay -> stay.cancelNanos() != NEVER)
                .mapToLong(stay -> Math.max(0, stay.deadlineNanos() - stay.cancelNanos()))
                .sorted()
                .toArray();
        long usualNanos = timeLeft.length > 0 ? timeLeft[timeLeft.length / 2] : longestDelayNanos();
        for (Step cancel : cancelsWithoutAdd) {
            oneShots.add(stay(startNanos, cancel.timeNanos() + usualNanos, cancel), log.oneShotWeight());
        }
        guessed += (long) cancelsWithoutAdd.size() * copies(oneShots, log.oneShotWeight(), startNanos);
    }

    private int copies(Group group, int weight, long addNanos) {
        return group.timers < FEWEST_TO_COPY ? 1 : weight > 0 ? weight : log.sampleAt(addNanos);
    }

    /** Copies spread over the gap before the original, where the timers that were not sampled came. */
    private void copy(Group group, List<Stay> stays) {
        long gapNanos = Math.min(MOST_JITTER_NANOS, addSpanNanos(group) / Math.max(1, group.stays.size())) + 1;
        for (int index = 0; index < group.stays.size(); index++) {
            Stay stay = group.stays.get(index);
            stays.add(stay);
            for (int copy = copies(group, group.weights.get(index), stay.addNanos()); copy > 1; copy--) {
                stays.add(stay.earlierBy(random.nextLong(gapNanos)));
            }
        }
    }

    private static long addSpanNanos(Group group) {
        return group.stays.stream().mapToLong(Stay::addNanos).max().orElse(0)
                - group.stays.stream().mapToLong(Stay::addNanos).min().orElse(0);
    }

    /** Tops the queue up to the depth that it had at the start. */
    private void addUnseen(List<Stay> stays) {
        Event.Stats first = log.inherited();
        if (first == null) {
            return;
        }
        long atNanos = Math.max(startNanos, first.timeNanos());
        long known = stays.stream()
                .filter(stay -> stay.addNanos() <= atNanos
                        && stay.deadlineNanos() > atNanos
                        && (stay.retained() || stay.cancelNanos() > atNanos))
                .count();
        long unseen = first.depth() - known;
        if (unseen <= 0) {
            return;
        }
        long reachNanos = longestDelayNanos();
        long held = Math.min(unseen, first.cancelledHeld());
        // Those cancelled earlier run out as the new ones come in. The live ones never fired, so they outlast the end.
        spread(stays, held, startNanos, reachNanos, startNanos);
        spread(stays, unseen - held, endNanos + TimeUnit.MILLISECONDS.toNanos(1), reachNanos, NEVER);
        guessed += unseen;
    }

    private void spread(List<Stay> stays, long count, long fromNanos, long overNanos, long cancelNanos) {
        for (long index = 1; index <= count; index++) {
            stays.add(new Stay(startNanos, fromNanos + overNanos / count * index, cancelNanos, true));
        }
    }

    private long longestDelayNanos() {
        return oneShots.stays.stream()
                .mapToLong(stay -> Math.max(0, stay.deadlineNanos() - stay.addNanos()))
                .max()
                .orElse(endNanos - startNanos);
    }
}
