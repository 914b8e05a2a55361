package dev.tickswap.analyzer.agentless;

import static dev.tickswap.analyzer.findings.Rule.MILLISECOND;

import dev.tickswap.analyzer.agentless.ThreadEvent.Blocked;
import dev.tickswap.analyzer.agentless.ThreadEvent.Sample;
import dev.tickswap.analyzer.analysis.skew.Intervals;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.core.event.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Folds one JVM's events, a chunk at a time. Beyond the chunk, it holds a bounded number of threads and holds.
 *
 * <p>For a stretch, each {@link Worker} still sees all of the chunks around it, since a hold may show only in the waits
 * and thread dumps on either side. What it finds is then cut to the stretch.
 */
final class ThreadPass implements Consumer<Event> {
    private static final int MAX_PENDING_HOLDS = 100_000;
    private static final int MAX_STOPS = 100_000;
    private static final int MAX_SITES = 1_000;
    private static final long NOTABLE_PAUSE_NANOS = 20 * MILLISECOND;
    private static final long STALL_NANOS = 250 * MILLISECOND;

    private final long startNanos;
    private final Span stretch;
    private final Settings settings = new Settings();
    private final Workers workers = new Workers(settings);
    private final List<ThreadEvent> chunk = new ArrayList<>();
    private final Intervals pauses = new Intervals();
    /** The pauses, and the stretches in which a thread overslept so long that the process cannot have run. */
    private final Intervals stops = new Intervals();

    private final Map<String, Long> forgottenBySite = new HashMap<>();
    private ThreadDecoder.JvmInformation information = new ThreadDecoder.JvmInformation(0, 0, Event.UNKNOWN);
    private long endNanos;
    private long lastDumpNanos = Long.MIN_VALUE;
    private boolean sawThreads;
    private long pausedNanos;
    private Spans collections = Spans.NONE;
    private Spans lateFromPauses = Spans.NONE;
    private Spans stalls = Spans.NONE;
    private Spans lockWaits = Spans.NONE;
    private Optional<Blocked> longestLockWait = Optional.empty();

    ThreadPass(long startNanos, Span stretch) {
        this.stretch = stretch;
        this.startNanos = startNanos;
        this.endNanos = startNanos;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof ThreadEvent ofThread) {
            chunk.add(ofThread);
        } else if (event instanceof ThreadDecoder.Setting setting) {
            settings.put(setting);
        } else if (event instanceof ThreadDecoder.JvmInformation jvm) {
            information = jvm;
        } else if (event instanceof Event.Pause pause) {
            long end = pause.timeNanos() + pause.durationNanos();
            pauses.add(pause.timeNanos(), end);
            stops.add(pause.timeNanos(), end);
            if (pause.collector() && stretch.contains(pause.timeNanos())) {
                collections = collections.plus(Spans.of(pause.timeNanos(), end, pause.durationNanos()));
            }
        } else if (event instanceof Event.ChunkEnd) {
            endChunk(Math.max(endNanos, Math.min(event.timeNanos(), stretch.toNanos())));
        }
    }

    private void endChunk(long timeNanos) {
        pauses.commit();
        pausedNanos += pauses.overlap(endNanos, timeNanos);
        endNanos = timeNanos;
        chunk.removeIf(event -> event instanceof ThreadEvent.Ended && event.timeNanos() >= stretch.toNanos());
        chunk.sort(Comparator.comparingLong(Event::timeNanos));
        // A stack that is cut off does not say whose thread it is, so the threads are found first.
        for (ThreadEvent event : chunk) {
            if (event instanceof ThreadEvent.Located located) {
                sawThreads = true;
                workers.add(event.thread(), located.stack().kind());
            } else if (event instanceof ThreadEvent.Started started) {
                workers.add(event.thread(), started.kind());
            }
        }
        long nativeSampleNanos = nativeSampleNanos();
        for (ThreadEvent event : chunk) {
            boolean inNative = event instanceof Sample sample && sample.inNative();
            see(event, inNative ? nativeSampleNanos : settings.samplePeriodNanos(false));
        }
        chunk.clear();
        stops.commit();
        if (workers.all().stream().mapToInt(Worker::pendingHolds).sum() > MAX_PENDING_HOLDS) {
            settle();
        }
        for (List<Worker> ended : workers.makeRoom()) {
            if (forgottenBySite.size() < MAX_SITES || forgottenBySite.containsKey(ended.get(0).site)) {
                forgottenBySite.merge(ended.get(0).site, 1L, Long::sum);
            }
        }
        pauses.trimTo(MAX_STOPS);
        stops.trimTo(MAX_STOPS);
    }

    /** JFR samples one thread in a native call at a time, so they take turns. */
    private long nativeSampleNanos() {
        Map<Long, Long> byThread = chunk.stream()
                .filter(event -> event instanceof Sample sample && sample.inNative())
                .collect(Collectors.groupingBy(event -> event.thread().id(), Collectors.counting()));
        long all = byThread.values().stream().mapToLong(Long::longValue).sum();
        return all == 0 ? 0 : settings.samplePeriodNanos(true) * all / Collections.max(byThread.values());
    }

    private void see(ThreadEvent event, long sampleNanos) {
        if (event instanceof Blocked wait && wait.onQueueLock()) {
            waitedForLock(wait);
        } else if (event instanceof ThreadEvent.Dumped) {
            lastDumpNanos = event.timeNanos();
        }
        Worker worker = workers.get(event.thread());
        if (worker == null) {
            return;
        }
        if (event instanceof Blocked wait && !wait.stack().inTask() && !wait.onQueueLock()) {
            workers.waitsAt(worker, wait.address());
            worker.waits.add(wait, stretch.contains(wait.endNanos()));
            if (wait.timeoutNanos() != ThreadEvent.NONE) {
                overslept(wait.timeNanos() + wait.timeoutNanos(), wait.endNanos());
            }
        } else if (event instanceof ThreadEvent.Dumped dump && !dump.stack().inTask()) {
            workers.waitsAt(worker, dump.address());
        }
        worker.see(event, sampleNanos);
    }

    private void overslept(long dueNanos, long wokeNanos) {
        long pauseNanos = pauses.overlap(dueNanos, wokeNanos);
        boolean inside = stretch.overlapNanos(dueNanos, wokeNanos) > 0;
        if (pauseNanos >= NOTABLE_PAUSE_NANOS && inside) {
            lateFromPauses = lateFromPauses.plus(Spans.of(dueNanos, wokeNanos, pauseNanos));
        }
        if (wokeNanos - dueNanos - pauseNanos >= Math.max(STALL_NANOS, pauseNanos)) {
            stalls = inside ? stalls.plus(Spans.of(dueNanos, wokeNanos, wokeNanos - dueNanos - pauseNanos)) : stalls;
            stops.add(dueNanos, wokeNanos);
        }
    }

    private void waitedForLock(Blocked wait) {
        Span inside = stretch.within(new Span(wait.timeNanos(), wait.endNanos()));
        if (inside.isEmpty()) {
            return;
        }
        long nanos = inside.durationNanos() - pauses.overlap(inside.fromNanos(), inside.toNanos());
        if (nanos > lockWaits.longestNanos()) {
            longestLockWait = Optional.of(wait);
        }
        lockWaits = lockWaits.plus(Spans.of(wait.timeNanos(), wait.endNanos(), nanos));
    }

    private void settle() {
        workers.bySchedulers().forEach(pool -> Holds.settle(pool, stops, startNanos, endNanos, stretch));
    }

    /** False if the recording's settings left out every event with a thread's stack. */
    boolean sawThreads() {
        return sawThreads;
    }

    Jvm finish(String source) {
        Map<Worker, Worker.Stuck> stuck = new HashMap<>();
        workers.all()
                .forEach(worker -> worker.finish()
                        .filter(run -> run.hold().within(stretch).isPresent())
                        .ifPresent(run -> stuck.put(worker, run)));
        settle();
        List<List<Worker>> pools = workers.bySchedulers().stream()
                .map(pool -> pool.stream()
                        .filter(worker ->
                                worker.startNanos < stretch.toNanos() && worker.endNanos > stretch.fromNanos())
                        .toList())
                .filter(pool -> !pool.isEmpty())
                .toList();
        Map<String, Long> stems = pools.stream()
                .collect(Collectors.groupingBy(pool -> Workers.stem(pool.get(0).name), Collectors.counting()));
        List<Scheduler> schedulers = new ArrayList<>();
        for (List<Worker> pool : pools) {
            Worker first = pool.get(0);
            String stem = Workers.stem(first.name);
            schedulers.add(Scheduler.of(
                    first.kind.equals(Stack.TIMER) || stems.getOrDefault(stem, 0L) > 1 ? first.name : stem,
                    pool,
                    pool.stream().filter(stuck::containsKey).map(stuck::get).toList(),
                    settings.thresholdNanos()));
        }
        return new Jvm(
                source,
                information.pid(),
                information.version(),
                startNanos,
                endNanos - startNanos,
                settings,
                lastDumpNanos,
                workers.overflowed(),
                schedulers,
                forgottenBySite,
                pausedNanos,
                collections,
                lateFromPauses,
                stalls,
                lockWaits,
                longestLockWait);
    }
}
