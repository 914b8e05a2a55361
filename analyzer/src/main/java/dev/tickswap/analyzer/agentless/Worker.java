package dev.tickswap.analyzer.agentless;

import static dev.tickswap.analyzer.findings.Rule.MILLISECOND;
import static dev.tickswap.analyzer.findings.Rule.SECOND;

import dev.tickswap.analyzer.agentless.ThreadEvent.Blocked;
import dev.tickswap.analyzer.agentless.ThreadEvent.Dumped;
import dev.tickswap.analyzer.agentless.ThreadEvent.Sample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows one scheduler thread through its events, in order of time, and finds what held it.
 *
 * <p>The JDK records neither the start nor the end of a run, and no wait under a threshold. So a thread that is in a
 * task whenever it is seen may be in one long run, or in thousands of short ones with short waits in between. Two kinds
 * of evidence tell these apart:
 *
 * <ul>
 *   <li>A <em>chain</em> of one task's events and samples that leaves almost no room for anything else.
 *   <li>A <em>gap</em> between two waits for work. It counts if enough samples or CPU time bear it out: a little on a
 *       thread whose waits are normally long enough to be recorded, nearly all of it on any other. Samples alone would
 *       not do, since Java 17 takes hardly any of a loop around {@code System.nanoTime}.
 * </ul>
 */
final class Worker {
    /** A shorter hold is not kept. */
    private static final long SHORTEST_HOLD_NANOS = 50 * MILLISECOND;

    private static final long SHORTEST_GAP_NANOS = 100 * MILLISECOND;
    private static final long STUCK_NANOS = 3 * SECOND;
    private static final double NEARLY_ALL = 0.8;
    private static final double ENOUGH_OF_A_GAP = 1 / 3.0;
    private static final long NEVER = Long.MIN_VALUE;

    /**
     * A task that was running in the last thread dump, and had been for long.
     *
     * @param silent the thread was blocked and left no event; else it was seen in the task all along
     * @param certain false if runs too short to be recorded could explain the silence
     */
    record Stuck(String thread, Hold hold, boolean silent, boolean certain) {}

    final String name;
    final String kind;
    final Waits waits = new Waits();
    final Holds settled = new Holds();
    /** Where the thread was started; empty if that was before the recording. */
    String site = "";

    long startNanos = NEVER;
    long endNanos = Long.MAX_VALUE;

    private final Settings settings;
    private final List<Hold> chains = new ArrayList<>();
    private final List<Hold> gaps = new ArrayList<>();
    private @Nullable Hold chain;
    private long chainLongestNanos;
    private boolean chainEndsInSample;
    private long awakeAtChainStartNanos;
    private long awakeAtChainEndNanos;
    private long chainedAwakeNanos;
    /** What the samples that made no chain stand for. */
    private long straySeenNanos;
    /** Since the last wait for work; null if the thread may have waited unseen. */
    private @Nullable Hold gap;
    /** A majority vote for the gap's task, weighted by time. */
    private long gapVotesNanos;

    private long gapCount;
    private long gapNanos;
    private long gapSeenNanos;
    private long lastNanos = NEVER;
    /** The time between events that are known to block, which CPU time is compared with. */
    private long awakeNanos;
    /** The last sign of progress. A sample in a native call is none. */
    private long activeNanos = NEVER;

    private long usedCpuNanos = NEVER;
    private long firstCpuNanos = ThreadEvent.NONE;
    private long cpuWhenActiveNanos = ThreadEvent.NONE;
    private @Nullable Dumped lastDump;

    Worker(String name, String kind, Settings settings) {
        this.name = name;
        this.kind = kind;
        this.settings = settings;
    }

    boolean isAlive() {
        return endNanos == Long.MAX_VALUE;
    }

    /** {@code sampleNanos} is the time that one sample stands for. */
    void see(ThreadEvent event, long sampleNanos) {
        long time = event.timeNanos();
        if (event instanceof ThreadEvent.Started started) {
            site = started.site();
            startNanos = time;
            firstCpuNanos = 0;
            cpuWhenActiveNanos = 0;
            openGap(time);
            active(time);
        } else if (event instanceof ThreadEvent.Ended) {
            endNanos = time;
            closeChain();
        } else if (event instanceof ThreadEvent.UsedCpu) {
            usedCpuNanos = time;
        } else if (event instanceof Dumped dump) {
            dumped(dump);
        } else if (event instanceof Sample sample && time >= lastNanos) {
            sampled(sample, sampleNanos);
        } else if (event instanceof Blocked blocked && blocked.endNanos() > lastNanos) {
            blocked(blocked);
        }
    }

    private void blocked(Blocked event) {
        // An event that began in an earlier chunk covers samples that were seen there.
        long start = Math.max(event.timeNanos(), lastNanos);
        awakeUntil(start);
        if (event.stack().inTask()) {
            inTask(
                    new Hold(
                            event.timeNanos(),
                            event.endNanos(),
                            event.stack(),
                            event.activity(),
                            event.endNanos() - start),
                    false);
        } else {
            closeChain();
            closeGap(start);
            openGap(event.endNanos());
        }
        lastNanos = event.endNanos();
        active(lastNanos);
    }

    private void sampled(Sample sample, long sampleNanos) {
        long time = sample.timeNanos();
        awakeUntil(time);
        if (sample.stack().inTask()) {
            String activity = sample.inNative() ? "in a native call" : Hold.COMPUTING;
            inTask(new Hold(time, time, sample.stack(), activity, sampleNanos), true);
        } else {
            closeChain();
            gap = null;
        }
        if (!sample.inNative()) {
            active(time);
        }
    }

    private void dumped(Dumped dump) {
        if (lastDump == null && startNanos == NEVER) {
            firstCpuNanos = dump.cpuNanos();
            cpuWhenActiveNanos = dump.cpuNanos();
            if (lastNanos == NEVER && dump.stack().inTask()) {
                openGap(dump.timeNanos());
            }
        }
        boolean moved = lastDump != null
                && !lastDump.stack().frames().equals(dump.stack().frames());
        // A wait that ends is an event. So a thread that has moved since it waited is active from that event on.
        if (activeNanos == NEVER
                || (moved && lastDump != null && lastDump.stack().inTask() && activeNanos <= lastDump.timeNanos())) {
            lastDump = dump;
            active(dump.timeNanos());
        }
        lastDump = dump;
    }

    private void active(long timeNanos) {
        activeNanos = Math.max(activeNanos, timeNanos);
        if (lastDump != null && lastDump.timeNanos() <= timeNanos) {
            cpuWhenActiveNanos = lastDump.cpuNanos();
        }
    }

    private void awakeUntil(long timeNanos) {
        awakeNanos += lastNanos == NEVER ? 0 : Math.max(0, timeNanos - lastNanos);
        lastNanos = Math.max(lastNanos, timeNanos);
    }

    private void inTask(Hold piece, boolean sample) {
        long slackNanos = sample || chainEndsInSample
                ? 3 * Math.max(settings.samplePeriodNanos(true), settings.samplePeriodNanos(false))
                : settings.thresholdNanos() / 2;
        if (chain != null && chain.task().equals(piece.task()) && piece.startNanos() - chain.endNanos() <= slackNanos) {
            chain = chain.through(piece, piece.nanos() > chainLongestNanos);
            chainLongestNanos = Math.max(chainLongestNanos, piece.nanos());
        } else {
            closeChain();
            chain = piece;
            chainLongestNanos = piece.nanos();
            awakeAtChainStartNanos = awakeNanos;
        }
        awakeAtChainEndNanos = awakeNanos;
        chainEndsInSample = sample;
        if (gap != null) {
            boolean same = gap.task().equals(piece.task());
            gap = gap.through(piece, piece.seenNanos() > gapVotesNanos);
            gapVotesNanos = Math.abs(gapVotesNanos + (same ? piece.seenNanos() : -piece.seenNanos()));
        }
    }

    private void closeChain() {
        if (chain == null) {
            return;
        }
        // By chance, a thread with many short runs is in one for many samples in a row.
        boolean manyShortRuns = 8 * straySeenNanos > awakeAtChainStartNanos - chainedAwakeNanos + SECOND;
        long shortestNanos = chainLongestNanos > 0
                ? SHORTEST_HOLD_NANOS
                : (manyShortRuns ? 250 : 20) * settings.samplePeriodNanos(false);
        if (chain.nanos() >= shortestNanos && chain.seenNanos() >= NEARLY_ALL * chain.nanos()) {
            chains.add(chain);
            chainedAwakeNanos += awakeAtChainEndNanos - awakeAtChainStartNanos;
        } else if (chainLongestNanos == 0) {
            straySeenNanos += chain.seenNanos();
        }
        chain = null;
    }

    private void openGap(long timeNanos) {
        gap = settings.recordsWaits(kind) ? new Hold(timeNanos, timeNanos, null, Hold.COMPUTING, 0) : null;
        gapVotesNanos = 0;
        lastNanos = Math.max(lastNanos, timeNanos);
    }

    private void closeGap(long timeNanos) {
        if (gap != null && timeNanos - gap.startNanos() >= SHORTEST_GAP_NANOS) {
            Hold whole = new Hold(gap.startNanos(), timeNanos, gap.stack(), gap.activity(), gap.seenNanos());
            long chainedNanos = 0;
            for (int i = chains.size() - 1; i >= 0 && chains.get(i).endNanos() > whole.startNanos(); i--) {
                chainedNanos += chains.get(i).nanos();
            }
            if (chainedNanos < NEARLY_ALL * whole.nanos()) {
                gaps.add(whole);
                gapCount++;
                gapNanos += whole.nanos();
                gapSeenNanos += Math.min(whole.nanos(), whole.seenNanos());
            }
        }
        gap = null;
    }

    /** Ends what is open at the end of the recording. */
    Optional<Stuck> finish() {
        Dumped dump = lastDump;
        if (dump == null || !isAlive() || !dump.stack().inTask() || dump.timeNanos() < activeNanos - SECOND) {
            closeChain();
            return Optional.empty();
        }
        long end = dump.timeNanos();
        if (!dump.isComputing() && end - activeNanos >= STUCK_NANOS) {
            Optional<Stuck> stuck = silentIn(dump);
            if (stuck.isPresent()) {
                return stuck;
            }
        }
        awakeUntil(end);
        // The sleep or read that is under way has no event yet.
        if (chain != null && chain.task().equals(dump.stack().task()) && end - chain.endNanos() <= chainLongestNanos) {
            chain = chain.through(new Hold(end, end, null, "", Math.max(0, end - chain.endNanos())), false);
        }
        inTask(new Hold(end, end, dump.stack(), activity(dump), 1), true);
        closeChain();
        closeGap(end);
        // A periodic task that overruns looks the same.
        return dump.stack().repeats()
                ? Optional.empty()
                : holds().stream()
                        .filter(hold -> hold.endNanos() >= end && hold.nanos() >= STUCK_NANOS)
                        .findFirst()
                        .map(hold -> new Stuck(name, hold, false, true));
    }

    private Optional<Stuck> silentIn(Dumped dump) {
        long end = dump.timeNanos();
        long cpuPeriodNanos = settings.cpuPeriodNanos();
        long since = usedCpuNanos == NEVER ? activeNanos : Math.max(activeNanos, usedCpuNanos - cpuPeriodNanos);
        // A thread whose sleep ends during the dump shows as runnable.
        boolean timed = dump.state().equals("TIMED_WAITING") || dump.isSleeping();
        // To wake up after every wait that is too short to be recorded costs more CPU than this.
        boolean noCpu = cpuWhenActiveNanos != ThreadEvent.NONE
                && dump.cpuNanos() - cpuWhenActiveNanos < (end - activeNanos) / (timed ? 2_000 : 300);
        boolean missedARound =
                cpuPeriodNanos > 0 && end - Math.max(activeNanos, usedCpuNanos) > cpuPeriodNanos + SECOND;
        boolean certain = noCpu || missedARound || (since == activeNanos && waitsAreRecorded());
        if (!certain && (timed || dump.state().equals("RUNNABLE") || since > activeNanos)) {
            return Optional.empty();
        }
        long start = noCpu || !missedARound ? activeNanos : Math.max(activeNanos, usedCpuNanos);
        Hold hold = new Hold(start, end, dump.stack(), activity(dump), end - start);
        if (certain) {
            closeChain();
            chains.removeIf(earlier -> earlier.startNanos() >= start);
            chains.add(hold);
        }
        return Optional.of(new Stuck(name, hold, true, certain));
    }

    private static String activity(Dumped dump) {
        return switch (dump.isSleeping() ? "SLEEPING" : dump.state()) {
            case "SLEEPING" -> "sleeping";
            case "RUNNABLE" -> dump.isComputing() ? Hold.COMPUTING : "in a native call";
            case "BLOCKED" -> "waiting for a monitor";
            default -> "waiting";
        };
    }

    /** Whether this thread's waits for work normally leave an event, so that a gap between them means something. */
    private boolean waitsAreRecorded() {
        return waits.count() >= 3
                && (waitsAreLong() || waits.count() >= 8 * Math.max(1, gapCount))
                && awakeNanos - gapNanos - chainedAwakeNanos <= waits.totalNanos();
    }

    private boolean waitsAreLong() {
        return waits.meanNanos() >= 3 * settings.thresholdNanos();
    }

    private boolean gapsAreHolds() {
        double cpuShare = lastDump == null || firstCpuNanos == ThreadEvent.NONE
                ? 0
                : (lastDump.cpuNanos() - firstCpuNanos) / (double) Math.max(1, awakeNanos);
        double share = Math.max(cpuShare, gapSeenNanos / (double) Math.max(1, gapNanos));
        return share >= (waitsAreRecorded() ? ENOUGH_OF_A_GAP : NEARLY_ALL);
    }

    /** When it was last seen, if it normally is every little while; else the end of time. */
    long quietSinceNanos() {
        return waitsAreRecorded() && isAlive() ? Math.max(lastNanos, usedCpuNanos) : Long.MAX_VALUE;
    }

    int pendingHolds() {
        return chains.size() + gaps.size();
    }

    /** The holds that have not been {@link #forgetHolds forgotten}, in order, and none within another. */
    List<Hold> holds() {
        List<Hold> all = new ArrayList<>(chains);
        if (gapsAreHolds()) {
            // A sparse sampler names the task in some gaps only.
            Optional<Hold> named =
                    gaps.stream().filter(hold -> hold.stack() != null).findFirst();
            boolean oneTask = gaps.stream()
                            .map(Hold::task)
                            .filter(task -> !task.isEmpty())
                            .distinct()
                            .count()
                    == 1;
            gaps.forEach(hold -> all.add(oneTask && hold.stack() == null ? hold.in(named.orElseThrow()) : hold));
        }
        all.sort(Comparator.comparingLong(Hold::startNanos).thenComparingLong(hold -> -hold.nanos()));
        List<Hold> outermost = new ArrayList<>();
        for (Hold hold : all) {
            if (outermost.isEmpty()
                    || hold.endNanos() > outermost.get(outermost.size() - 1).endNanos()) {
                outermost.add(hold);
            }
        }
        return outermost;
    }

    /** The gaps that nothing bears out, on a thread where a gap is unusual. */
    List<Hold> unexplainedGaps() {
        return gapsAreHolds() || !waitsAreRecorded() || !waitsAreLong() ? List.of() : List.copyOf(gaps);
    }

    void forgetHolds() {
        chains.clear();
        gaps.clear();
    }

    /** The time in neither a recorded wait nor a gap: short runs, and waits too short to be recorded. */
    long unrecordedNanos() {
        return settings.recordsWaits(kind)
                ? Math.max(0, awakeNanos - (gapsAreHolds() || waitsAreRecorded() ? gapNanos : 0) - chainedAwakeNanos)
                : 0;
    }
}
