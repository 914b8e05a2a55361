package dev.tickswap.analyzer.ab;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparer;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Run;
import dev.tickswap.analyzer.compare.RunReader;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.text.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs a workload in rounds. A round runs every arm once, in an order of its own, so that a machine that warms up or
 * gets busy weighs on all arms alike. Recordings are read between runs, never beside one.
 */
public final class Experiment {
    public static final int DEFAULT_RUNS = 10;

    private final Workload workload;
    private final Path agentJar;
    private final Path folder;
    private final Random random;
    private final Consumer<String> progress;
    private final Map<ArmOptions, List<Run>> finished = new LinkedHashMap<>();
    private final List<String> failures = new ArrayList<>();
    private final Map<ArmOptions, Path> lastRecordings = new HashMap<>();
    private final Set<String> notes = new HashSet<>();
    private final long startNanos = System.nanoTime();
    private int attempts;

    /**
     * @param folder has an empty folder for each arm
     * @param progress gets a line for each run
     */
    public Experiment(
            Workload workload,
            List<ArmOptions> arms,
            Path agentJar,
            Path folder,
            Random random,
            Consumer<String> progress) {
        this.workload = workload;
        this.agentJar = agentJar;
        this.folder = folder;
        this.random = random;
        this.progress = progress;
        arms.forEach(arm -> finished.put(arm, new ArrayList<>()));
    }

    /**
     * Runs round {@code number}, counted from 1, of {@code rounds}.
     *
     * @throws InterruptedException once the run in progress has been stopped; the finished ones still count
     * @throws UnusableInputException if more runs would be of no use
     */
    public void runRound(int number, int rounds) throws IOException, InterruptedException {
        List<ArmOptions> order = new ArrayList<>(finished.keySet());
        Collections.shuffle(order, random);
        for (ArmOptions arm : order) {
            attempts++;
            RunFiles files = new RunFiles(folderOf(arm), number);
            boolean failedBefore = hasFailures();
            String outcome = run(arm, files);
            int total = rounds * order.size();
            progress.accept("[" + attempts + "/" + total + timeLeft(total) + "] " + arm.label() + ": " + outcome);
            if (hasFailures() && !failedBefore) {
                files.logTail().forEach(line -> progress.accept("  | " + line));
            }
        }
        if (failures.size() == attempts) {
            throw new UnusableInputException("every run of the first round failed; " + failures.get(0));
        }
    }

    public boolean hasFailures() {
        return !failures.isEmpty();
    }

    private Path folderOf(ArmOptions arm) {
        return folder.resolve(arm.folderName());
    }

    /** The recording, or folder of recordings, of the last run of the last arm that has one. Some arm must. */
    public Path lastRecording() {
        List<ArmOptions> usable = armsWithRuns();
        return Objects.requireNonNull(lastRecordings.get(usable.get(usable.size() - 1)));
    }

    private List<ArmOptions> armsWithRuns() {
        return finished.keySet().stream().filter(arm -> !runsOf(arm).isEmpty()).toList();
    }

    /**
     * Compares the runs finished so far.
     *
     * @throws UnusableInputException if the baseline has none, or no candidate has any
     */
    public Comparison compare() {
        List<ArmOptions> all = List.copyOf(finished.keySet());
        List<ArmOptions> usable = armsWithRuns();
        List<String> lacking = all.stream()
                .filter(arm -> !usable.contains(arm))
                .map(arm -> arm.label() + " has no finished run (see " + folderOf(arm) + ")")
                .toList();
        if (usable.size() < 2 || !usable.contains(all.get(0))) {
            throw new UnusableInputException("nothing to compare: " + lacking.get(0));
        }
        List<String> warnings = new ArrayList<>(failures);
        warnings.addAll(lacking);
        return Comparer.compare(
                usable.stream()
                        .map(arm -> new Arm(arm.label(), List.copyOf(runsOf(arm))))
                        .toList(),
                warnings);
    }

    /** Empty for the last minute. */
    private String timeLeft(int total) {
        long minutes = Duration.ofNanos(System.nanoTime() - startNanos)
                .dividedBy(attempts)
                .multipliedBy(total - attempts)
                .toMinutes();
        return minutes == 0 ? "" : ", " + Units.count(minutes + 1) + " min left";
    }

    private void noteOnce(String note) {
        if (notes.add(note)) {
            progress.accept(note);
        }
    }

    /** Returns how it went, in a few words. */
    private String run(ArmOptions arm, RunFiles files) throws IOException, InterruptedException {
        long runStartNanos = System.nanoTime();
        try {
            List<Path> recordings =
                    Trial.run(workload, arm.agentFlag(agentJar, files.uncounted()), files, this::noteOnce);
            Run run = read(recordings);
            checkNotInterrupted();
            Path kept = files.keep(recordings);
            // Warnings name their files, which have just moved.
            runsOf(arm).add(run.warnings().isEmpty() ? run : read(List.of(kept)));
            lastRecordings.put(arm, kept);
            return Units.count(run.work().added(), "timer") + " in "
                    + (recordings.size() > 1 ? recordings.size() + " JVMs, " : "")
                    + Units.duration(System.nanoTime() - runStartNanos);
        } catch (RunFailedException e) {
            checkNotInterrupted();
            String cause = e.getMessage() + "; its log is " + files.log();
            failures.add("run " + files.number() + " of " + arm.label() + " is not counted: " + cause);
            return "failed: " + cause;
        }
    }

    private Run read(List<Path> recordings) throws RunFailedException {
        try {
            return RunReader.read(Recordings.find(recordings).all(), workload.warmup(), bytes -> {});
        } catch (UnusableInputException e) {
            throw new RunFailedException(String.valueOf(e.getMessage()));
        }
    }

    /** Ctrl-C reaches the children too, so it may be what failed a run, or what ended it early and cleanly. */
    private static void checkNotInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    private List<Run> runsOf(ArmOptions arm) {
        return finished.getOrDefault(arm, List.of());
    }
}
