package dev.tickswap.analyzer.replay;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.text.Reach;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Gathers a recording's events, in any order and in bounded memory, into a {@link Trace}. Past its limit it keeps the
 * earliest: a whole stretch of time has the real depth and rates, which a selection of timers would not.
 */
final class TraceReader implements Consumer<Event> {
    /** 50 years. Longer delays all behave alike, and adding one to a time could overflow. */
    private static final long LONGEST_DELAY_NANOS = TimeUnit.DAYS.toNanos(50 * 365);

    private final String source;
    private final long startNanos;
    private final int limit;
    private final String filter;
    private final Map<Long, SchedulerLog> logs = new TreeMap<>();
    private final List<Step> steps = new ArrayList<>();
    private final Set<String> unseen = new TreeSet<>();
    private long horizonNanos = Long.MAX_VALUE;
    private long lastNanos;

    /** {@code filter} is text that a scheduler's name or creation site must contain. */
    TraceReader(String source, long startNanos, int limit, String filter) {
        this.source = source;
        this.startNanos = startNanos;
        this.lastNanos = startNanos;
        this.limit = limit;
        this.filter = filter.strip();
    }

    @Override
    public void accept(Event any) {
        if (any instanceof Event.Unseen facility) {
            unseen.add(facility.name());
        }
        if (!(any instanceof Event.OfScheduler event)) {
            return;
        }
        long time = event.timeNanos();
        lastNanos = Math.max(lastNanos, time);
        SchedulerLog log = logs.computeIfAbsent(event.schedulerId(), SchedulerLog::new);
        if (event instanceof Event.Add add) {
            keep(new Step(log, Step.Kind.ADD, add.timerId(), time, after(time, add.delayNanos()), add.weight()));
        } else if (event instanceof Event.Cancel cancel) {
            Step.Kind kind = cancel.retained() ? Step.Kind.CANCEL_RETAINED : Step.Kind.CANCEL;
            keep(new Step(log, kind, cancel.timerId(), time, time, cancel.weight()));
        } else if (event instanceof Event.Fire fire) {
            fired(log, fire);
        } else {
            log.see(event);
        }
    }

    private void fired(SchedulerLog log, Event.Fire fire) {
        // It was kept for being unusual. The sample's copies already stand for its timer.
        if (fire.outsideSample()) {
            return;
        }
        long deadline = fire.timeNanos() - fire.skewNanos();
        long taken = fire.timeNanos() - fire.handOffNanos();
        if (fire.periodNanos() != 0 && fire.weight() > 1 && log.picksRuns()) {
            keep(new Step(
                    log,
                    Step.Kind.LONE_RUN,
                    fire.timerId(),
                    Math.max(startNanos, deadline - fire.periodNanos()),
                    deadline,
                    fire.weight()));
            return;
        }
        keep(new Step(log, Step.Kind.FIRE, fire.timerId(), taken, deadline, fire.weight()));
        if (fire.periodNanos() != 0) {
            // A Timer re-arms before the run, and an executor after it, unless it hands the job to another thread.
            long rearmed =
                    log.api() == SchedulerKind.TIMER || fire.handOffNanos() > 0 ? taken : taken + fire.runNanos();
            long next = after(fire.fixedRate() ? deadline : rearmed, fire.periodNanos());
            keep(new Step(log, Step.Kind.REARM, fire.timerId(), rearmed, next, fire.weight()));
        }
    }

    /** Call once, after the last event. */
    Trace finish() {
        steps.removeIf(step -> !wanted(step.log()));
        cutToLimit();
        Map<SchedulerLog, List<Step>> byScheduler = new LinkedHashMap<>();
        logs.values().stream().filter(this::wanted).forEach(log -> byScheduler.put(log, new ArrayList<>()));
        Map<Long, Long> perSecond = new HashMap<>();
        for (Step step : steps) {
            byScheduler.computeIfAbsent(step.log(), log -> new ArrayList<>()).add(step);
            long second = TimeUnit.NANOSECONDS.toSeconds(
                    step.timeNanos() - steps.get(0).timeNanos());
            perSecond.merge(second, (long) step.weight(), Long::sum);
        }
        if (steps.isEmpty()) {
            throw nothingToPlay();
        }
        long events =
                steps.stream().filter(step -> step.kind() != Step.Kind.REARM).count();
        steps.clear();
        long endNanos = Math.min(lastNanos, horizonNanos);
        List<Script> scripts = new ArrayList<>();
        long guessed = 0;
        for (Map.Entry<SchedulerLog, List<Step>> entry : byScheduler.entrySet()) {
            SchedulerLog log = entry.getKey();
            long from = log.startNanos(startNanos);
            ScriptWriter writer =
                    new ScriptWriter(log, from, Math.max(from, Math.min(endNanos, log.history.endedNanos())));
            Script script = writer.write(entry.setValue(List.of()));
            guessed += writer.guessed();
            if (script.adds.length > 0) {
                scripts.add(script);
            }
        }
        long busiest = perSecond.values().stream().max(Long::compare).orElseThrow();
        return new Trace(scripts, endNanos - startNanos, busiest, events, reach(), warnings(scripts, guessed));
    }

    private void keep(Step step) {
        if (step.timeNanos() < horizonNanos && step.log().swappable()) {
            steps.add(step);
            if (steps.size() > limit + limit / 4) {
                cutToLimit();
            }
        }
    }

    /** A sampled event counts for all that it stands for, and so does each timer older than the recording. */
    private void cutToLimit() {
        Set<SchedulerLog> unwanted = logs.values().stream()
                .filter(log -> log.history.isDescribed() && !wanted(log))
                .collect(Collectors.toSet());
        steps.removeIf(step -> unwanted.contains(step.log()));
        long room = limit;
        for (SchedulerLog log : logs.values()) {
            Event.Stats first = log.inherited();
            room -= first != null && wanted(log) ? first.depth() : 0;
        }
        if (room <= 0) {
            throw new UnusableInputException(source + " begins with " + Units.count(limit - room, "timer")
                    + " already queued, over replay's limit of " + Units.count(limit, "event")
                    + "; raise --max-events");
        }
        steps.sort(Comparator.comparingLong(Step::timeNanos));
        for (int index = 0; index < steps.size(); index++) {
            room -= steps.get(index).weight();
            if (room < 0) {
                horizonNanos = steps.get(index).timeNanos();
                steps.subList(index, steps.size()).clear();
            }
        }
    }

    private boolean wanted(SchedulerLog log) {
        return log.swappable() && (filter.isEmpty() || log.history.matches(filter));
    }

    private String reach() {
        Map<Boolean, Long> operations = logs.values().stream()
                .collect(Collectors.partitioningBy(
                        SchedulerLog::swappable, Collectors.summingLong(SchedulerLog::operations)));
        return Reach.sentence(operations.getOrDefault(true, 0L), operations.getOrDefault(false, 0L), unseen);
    }

    private UnusableInputException nothingToPlay() {
        List<SchedulerLog> matching = logs.values().stream()
                .filter(log -> log.history.matches(filter))
                .toList();
        List<String> others = matching.stream()
                .filter(log -> !log.swappable())
                .map(log -> log.history.kind().toString())
                .distinct()
                .toList();
        if (!others.isEmpty()) {
            return new UnusableInputException(source + " holds no timer of an executor or a Timer"
                    + (filter.isEmpty() ? "" : " that matches \"" + filter + "\"")
                    + ", and no engine can change those of "
                    + String.join(" or ", others) + "; report shows their figures");
        }
        if (!filter.isEmpty() && matching.isEmpty()) {
            List<String> names = logs.values().stream()
                    .map(log -> log.history.name())
                    .distinct()
                    .limit(10)
                    .toList();
            return new UnusableInputException("no scheduler in " + source + " has \"" + filter
                    + "\" in its name or creation site; its schedulers include " + names);
        }
        int sample = logs.values().stream()
                .mapToInt(SchedulerLog::greatestSample)
                .max()
                .orElse(1);
        return new UnusableInputException(source + " holds no timer to replay; "
                + (sample > 1
                        ? "it was recorded with sample=" + sample + ", so record for longer or sample more"
                        : "record while the application schedules, with the timer events on"));
    }

    private List<String> warnings(List<Script> scripts, long guessed) {
        List<String> warnings = new ArrayList<>();
        if (horizonNanos != Long.MAX_VALUE) {
            warnings.add(source + " is over the limit of " + Units.count(limit, "event") + ": only the first "
                    + Units.duration(horizonNanos - startNanos) + " of its " + Units.duration(lastNanos - startNanos)
                    + " are replayed; raise --max-events, or choose a --scheduler");
        }
        int sample = scripts.stream()
                .mapToInt(script -> script.log.greatestSample())
                .max()
                .orElse(1);
        if (sample > 1) {
            warnings.add(source + " is sampled (sample=" + sample + "): its timers are copied to stand for the others,"
                    + " so every figure is an estimate");
        }
        long swapped = scripts.stream()
                .filter(script -> script.log.history.generations().size() > 1)
                .count();
        if (swapped > 0) {
            warnings.add(source + " has " + Units.count(swapped, "scheduler") + " whose engine or policy changed: the"
                    + " timers from before and after are played as one, under each candidate alone");
        }
        long older = scripts.stream()
                .map(script -> script.log.inherited())
                .mapToLong(first -> first == null ? 0 : first.depth())
                .sum();
        if (older > 0 || guessed > 0) {
            warnings.add(source + " started late, with " + Units.count(Math.max(older, guessed), "timer")
                    + " already queued: they are added at its start, " + Units.count(guessed)
                    + " of them with a guessed deadline");
        }
        return warnings;
    }

    private static long after(long timeNanos, long delayNanos) {
        return timeNanos + Math.max(0, Math.min(delayNanos, LONGEST_DELAY_NANOS));
    }
}
