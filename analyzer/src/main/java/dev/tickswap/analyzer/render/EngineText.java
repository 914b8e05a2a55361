package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.queue.ActiveTime;
import dev.tickswap.analyzer.analysis.queue.EngineChange;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.ChangeCause;
import dev.tickswap.core.event.Setup;
import java.util.ArrayList;
import java.util.List;

/** A scheduler's engines, and the changes between them, in words. */
public final class EngineText {
    /** A tenure that is this much shorter than its span was interrupted. */
    private static final long SLACK_NANOS = 1_000_000;

    private EngineText() {}

    /** As {@code wheel, tick=1ms, slots=256/64, wake=exact, cancel=keep}. */
    static String whole(SchedulerSummary entry) {
        Setup setup = entry.setup();
        if (!entry.swappable()) {
            return "its own, which is recorded but not swapped"
                    + (setup.slots() == null
                            ? ""
                            : "; a wheel with a tick of " + Units.duration(setup.tickNanos()) + " and " + setup.slots()
                                    + " slots");
        }
        List<String> parts = new ArrayList<>(List.of(setup.engine()));
        if (setup.slots() != null) {
            parts.add(setup.autoTick() ? "tick=auto (last " + tick(setup) + ")" : "tick=" + tick(setup));
            parts.add("slots=" + setup.slots());
        }
        parts.add("wake=" + setup.wake());
        parts.add("cancel=" + setup.cancel());
        return String.join(", ", parts)
                + (setup.gotRequestedEngine() ? "" : "; not " + setup.requestedEngine() + ": " + setup.engineReason());
    }

    /** The engine, and the options that tell this entry from the scheduler's others on that engine. */
    static String distinct(SchedulerSummary entry, SchedulerSummary scheduler) {
        List<List<String>> alike = scheduler.engines().stream()
                .filter(other -> other.setup().engine().equals(entry.setup().engine()))
                .map(other -> options(other.setup()))
                .toList();
        List<String> parts = new ArrayList<>(List.of(entry.setup().engine()));
        options(entry.setup()).stream()
                .filter(option -> !alike.stream().allMatch(other -> other.contains(option)))
                .forEach(parts::add);
        return String.join(",", parts);
    }

    /** The options that are in effect, as {@code wake=exact}. */
    public static List<String> options(Setup given) {
        Setup setup = given.inEffect();
        List<String> options = new ArrayList<>();
        if (setup.autoTick() || setup.tickNanos() > 0) {
            options.add("tick=" + (setup.autoTick() ? "auto" : tick(setup)));
        }
        if (setup.slots() != null) {
            options.add("slots=" + setup.slots());
        }
        options.addAll(List.of(
                "wake=" + setup.wake(),
                "cancel=" + setup.cancel(),
                "timer-clock=" + setup.timerClock(),
                "sample=" + setup.sample()));
        return options;
    }

    private static String tick(Setup setup) {
        return Units.duration(setup.tickNanos()).replace(" ", "");
    }

    /**
     * As {@code until 14:02:07}, {@code from 14:02:07}, or {@code 8 s in all} if the scheduler left the engine and came
     * back. The JVMs of a fleet each have their own times, so it gets the last form.
     */
    static String when(SchedulerSummary entry, SchedulerSummary scheduler, Analysis analysis) {
        ActiveTime tenure = entry.tenure();
        if (analysis.jvms().size() > 1
                || tenure.untilOffsetNanos() - tenure.fromOffsetNanos() - tenure.durationNanos() > SLACK_NANOS) {
            return (analysis.jvms().size() > 1 ? "up to " : "") + Units.duration(tenure.durationNanos()) + " in all";
        }
        Span span = tenure.span(analysis.jvms().get(0).span().fromNanos());
        String from = Clock.time(span.fromNanos());
        String until = Clock.time(span.toNanos());
        if (tenure.fromOffsetNanos() == scheduler.tenure().fromOffsetNanos()) {
            return "until " + until;
        }
        return tenure.current() ? "from " + from : from + " to " + until;
    }

    /** As {@code at 14:02:07.250, swap: jdk to wheel; 300 tasks moved, in stalls of at most 90 us}. */
    static String change(EngineChange change) {
        return "at %s, %s: %s; %s moved%s, longest stall %s%s"
                .formatted(
                        Clock.exactTime(change.timeNanos()),
                        change.cause(),
                        move(change),
                        Units.count(change.tasks(), "task"),
                        change.dropped() > 0 ? " and " + Units.count(change.dropped()) + " cancelled freed" : "",
                        Units.duration(change.longestStallNanos()),
                        change.reason() == null || change.reason().isEmpty() ? "" : "; " + change.reason());
    }

    /** As {@code jdk to wheel}, or {@code tick 4 ms for wheel}. */
    static String move(EngineChange change) {
        return (change.fromEngine().equals(change.engine()) ? result(change) + " for " : change.fromEngine() + " to ")
                + change.engine();
    }

    /** What is new after a change, in a word or two. */
    static String result(EngineChange change) {
        if (!change.fromEngine().equals(change.engine())) {
            return change.engine();
        }
        return change.cause() == ChangeCause.AUTO_TICK ? "tick " + Units.duration(change.tickNanos()) : "new options";
    }
}
