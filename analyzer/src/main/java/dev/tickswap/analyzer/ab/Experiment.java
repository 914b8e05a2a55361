package dev.tickswap.analyzer.ab;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.analysis.Builds;
import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparer;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Plan;
import dev.tickswap.analyzer.compare.Run;
import dev.tickswap.analyzer.compare.RunReader;
import dev.tickswap.analyzer.compare.Usage;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.text.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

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
    private final Plan plan;
    private final Steps steps;
    private final Map<ArmOptions, List<Run>> finished = new LinkedHashMap<>();
    private final List<String> failures = new ArrayList<>();
    private final Map<ArmOptions, Path> lastRecordings = new HashMap<>();

    /**
     * @param folder has an empty folder for each arm
     * @param progress gets a line for each run
     */
    public Experiment(
            Workload workload,
            List<ArmOptions> arms,
            int rounds,
            Path agentJar,
            Path folder,
            Random random,
            Listener progress) {
        this.workload = workload;
        this.agentJar = agentJar;
        this.folder = folder;
        this.random = random;
        this.plan = ArmOptions.plan(arms, rounds, workload.warmup(), false);
        this.steps = new Steps(progress, System::nanoTime);
        arms.forEach(arm -> finished.put(arm, new ArrayList<>()));
    }

    /**
     * Runs round {@code number}, counted from 1.
     *
     * @throws InterruptedException once the run in progress has been stopped; the finished ones still count
     * @throws UnusableInputException if more runs would be of no use
     */
    public void runRound(int number) throws IOException, InterruptedException {
        List<ArmOptions> order = new ArrayList<>(finished.keySet());
        Collections.shuffle(order, random);
        for (ArmOptions arm : order) {
            RunFiles files = new RunFiles(folderOf(arm), number);
            boolean failedBefore = hasFailures();
            String outcome = run(arm, files);
            steps.ended(arm, plan.runs() * order.size(), outcome);
            if (hasFailures() && !failedBefore) {
                RunFiles.tail(files.log()).forEach(line -> steps.say("  | " + line));
            }
        }
        if (failures.size() == steps.done()) {
            throw new UnusableInputException("every run of the first round failed; " + failures.get(0));
        }
    }

    public boolean hasFailures() {
        return !failures.isEmpty();
    }

    /** The recording of the last run of the last arm that has one. Some arm must. */
    public Path lastRecording() {
        List<ArmOptions> usable = armsWithRuns();
        return Objects.requireNonNull(lastRecordings.get(usable.get(usable.size() - 1)));
    }

    private Path folderOf(ArmOptions arm) {
        return folder.resolve(arm.folderName());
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
                        .map(arm -> new Arm(arm.label(), arm.typed(), List.copyOf(runsOf(arm))))
                        .toList(),
                warnings);
    }

    /** Returns how it went, in a few words. */
    private String run(ArmOptions arm, RunFiles files) throws IOException, InterruptedException {
        long runStartNanos = System.nanoTime();
        try (Meter meter = plan.metered() ? new Meter(workload.warmup()) : null) {
            String agentFlag = arm.agentless() ? null : arm.agentFlag(agentJar, files.uncounted());
            Trial.Result result = new Trial(workload, agentFlag, meter, files, steps::sayOnce).finish();
            List<Path> recordings = result.recordings();
            Usage usage = result.usage();
            Run run = read(recordings, usage, files);
            checkNotInterrupted();
            plan.keepIn(folder);
            Path kept = files.keep(recordings);
            lastRecordings.put(arm, kept);
            if (usage != null) {
                usage.writeTo(files.usage());
            }
            // Warnings name their files, which have just moved.
            runsOf(arm).add(run.warnings().isEmpty() ? run : read(List.of(kept), usage, files));
            return (arm.agentless() ? "ran" : Units.count(run.work().added(), "timer")) + " in "
                    + (recordings.size() > 1 ? recordings.size() + " JVMs, " : "")
                    + Units.duration(System.nanoTime() - runStartNanos);
        } catch (RunFailedException e) {
            checkNotInterrupted();
            String cause = e.getMessage() + "; its log is " + files.log();
            failures.add("run " + files.number() + " of " + arm.label() + " is not counted: " + cause);
            return "failed: " + cause;
        }
    }

    private Run read(List<Path> recordings, @Nullable Usage usage, RunFiles files) throws RunFailedException {
        if (usage != null && recordings.isEmpty()) {
            return Run.withoutAgent(files.usage().toString(), usage);
        }
        try {
            Run run = RunReader.read(Recordings.find(recordings).all(), workload.warmup(), new Builds(), bytes -> {});
            return usage == null ? run : run.with(usage);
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
