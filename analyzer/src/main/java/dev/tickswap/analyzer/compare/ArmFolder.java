package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.analysis.Builds;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An arm on disk: one recording, or a folder in which each recording is a run, and so is each subfolder, with all the
 * JVMs that it holds.
 */
public final class ArmFolder {
    /** Ends the name of a subfolder that holds a failed or unfinished run. */
    public static final String UNCOUNTED = ".uncounted";

    private final List<Source> runs = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    /** One run. Without recordings it had no agent, and {@code name} is that of its usage's file. */
    private record Source(
            String name,
            List<Recording> recordings,
            @Nullable Usage usage,
            int block) {
        Source(List<Recording> recordings) {
            this(recordings.get(0).source(), recordings, null, Run.ALONE);
        }

        Run read(Duration warmup, Builds builds, LongConsumer progress) {
            if (usage != null) {
                return recordings.isEmpty()
                        ? Run.withoutAgent(name, usage)
                        : RunReader.read(recordings, warmup, builds, progress).with(usage);
            }
            // Without any warm-up, each slice would draw a warning that its schedulers are older than it.
            Duration skipped = block != Run.ALONE && warmup.isZero() ? Duration.ofNanos(1) : warmup;
            return RunReader.read(recordings, skipped, builds, progress).inBlock(block);
        }
    }

    private ArmFolder() {}

    /** Like {@link #open(Path)} for an arm of this plan. Slices of one JVM would otherwise be taken for one run. */
    static ArmFolder open(Path path, Plan plan) {
        if (!plan.sliced() && !plan.metered()) {
            return open(path);
        }
        ArmFolder arm = new ArmFolder();
        boolean agentless = plan.armIn(Lineup.name(path))
                .filter(entry -> entry.options().equals(Arm.NO_AGENT))
                .isPresent();
        for (int number = 1; number <= plan.runs(); number++) {
            String name = Plan.runName(number);
            List<Path> files = Stream.of("", ".jfr", ".jfr.gz")
                    .map(suffix -> path.resolve(name + suffix))
                    .filter(Files::exists)
                    .toList();
            List<Recording> recordings = files.isEmpty() ? List.of() : arm.find(files);
            Path usage = path.resolve(name + Usage.SUFFIX);
            if (plan.sliced() && !recordings.isEmpty()) {
                arm.runs.add(new Source(recordings.get(0).source(), recordings, null, Blocks.of(number, plan.runs())));
            } else if (Files.exists(usage) && (agentless || !recordings.isEmpty())) {
                arm.runs.add(new Source(usage.toString(), recordings, JsonFile.read(usage, Usage.class), Run.ALONE));
            } else if (Files.exists(path.resolve(name + UNCOUNTED))) {
                arm.problems.add(cutShort(path.resolve(name + UNCOUNTED)));
            }
        }
        if (arm.runs.isEmpty()) {
            throw new UnusableInputException(
                    path + " holds no finished run" + (arm.problems.isEmpty() ? "" : ": " + arm.problems.get(0)));
        }
        return arm;
    }

    private static String cutShort(Path folder) {
        return folder + " is a run that failed or was cut short (left out)";
    }

    /**
     * Finds the runs without reading their events.
     *
     * @throws UnusableInputException if there are none
     */
    static ArmFolder open(Path path) {
        ArmFolder arm = new ArmFolder();
        List<Path> entries = list(path);
        List<Path> files = Files.isDirectory(path)
                ? entries.stream().filter(ArmFolder::isMeantAsRecording).toList()
                : List.of(path);
        if (!files.isEmpty()) {
            arm.find(files).forEach(recording -> arm.runs.add(new Source(List.of(recording))));
        }
        for (Path folder : entries.stream().filter(Files::isDirectory).toList()) {
            if (folder.toString().endsWith(UNCOUNTED)) {
                arm.problems.add(cutShort(folder));
            } else {
                List<Recording> jvms = arm.find(List.of(folder));
                if (!jvms.isEmpty()) {
                    arm.runs.add(new Source(jvms));
                }
            }
        }
        if (arm.runs.isEmpty()) {
            if (entries.stream().anyMatch(entry -> entry.toString().endsWith(UNCOUNTED))) {
                throw new UnusableInputException(path + " holds no finished run; the logs in it say why");
            }
            throw arm.problems.isEmpty()
                    ? new UnusableInputException(path + " holds no JFR recording")
                    : Recordings.noneUsable(arm.problems);
        }
        if (arm.runs.size() > Arm.MAX_RUNS) {
            throw new UnusableInputException(path + " holds " + Units.count(arm.runs.size(), "run")
                    + "; an arm can have " + Units.count(Arm.MAX_RUNS));
        }
        return arm;
    }

    long sizeBytes() {
        return runs.stream()
                .flatMap(run -> run.recordings().stream())
                .mapToLong(Recording::sizeBytes)
                .sum();
    }

    /**
     * Reads the runs. One that cannot be used, or that repeats another, is left out with a warning.
     *
     * @throws UnusableInputException if none can be used
     */
    List<Run> read(Duration warmup, Builds builds, LongConsumer progress, Consumer<String> warnings) {
        List<Run> usable = new ArrayList<>();
        List<String> unusable = new ArrayList<>();
        Set<Set<String>> seen = new HashSet<>();
        for (Source source : runs) {
            try {
                Run run = source.read(warmup, builds, progress);
                if (seen.add(run.conditions().jvms())) {
                    usable.add(run);
                } else {
                    unusable.add(source.name() + " is a copy of another run");
                }
            } catch (UnusableInputException e) {
                unusable.add(e.getMessage());
            }
        }
        if (usable.isEmpty()) {
            throw Recordings.noneUsable(unusable);
        }
        problems.forEach(warnings);
        unusable.forEach(problem -> warnings.accept(problem + " (left out)"));
        return List.copyOf(usable);
    }

    private List<Recording> find(List<Path> paths) {
        try {
            Recordings found = Recordings.find(paths);
            problems.addAll(found.warnings());
            return found.all();
        } catch (UnusableInputException e) {
            problems.add(e.getMessage());
            return List.of();
        }
    }

    private static boolean isMeantAsRecording(Path entry) {
        return Recordings.isRecording(entry) || (Files.isRegularFile(entry) && Recordings.namedAsRecording(entry));
    }

    /** Empty if it is no folder. */
    static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw Recordings.unreadable(folder, e);
        }
    }
}
