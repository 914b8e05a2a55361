package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.UnusableInputException;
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

/**
 * An arm on disk: one recording, or a folder in which each recording is a run, and so is each subfolder, with all the
 * JVMs that it holds.
 */
public final class ArmFolder {
    /** Ends the name of a subfolder that holds a failed or unfinished run. */
    public static final String UNCOUNTED = ".uncounted";

    private final List<List<Recording>> runs = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    private ArmFolder() {}

    /**
     * Finds the runs without reading their events.
     *
     * @throws UnusableInputException if there are none
     */
    public static ArmFolder open(Path path) {
        ArmFolder arm = new ArmFolder();
        List<Path> entries = Files.isDirectory(path) ? list(path) : List.of();
        List<Path> files = Files.isDirectory(path)
                ? entries.stream().filter(ArmFolder::isMeantAsRecording).toList()
                : List.of(path);
        if (!files.isEmpty()) {
            arm.find(files).forEach(recording -> arm.runs.add(List.of(recording)));
        }
        for (Path folder : entries.stream().filter(Files::isDirectory).toList()) {
            if (folder.toString().endsWith(UNCOUNTED)) {
                arm.problems.add(folder + " is a run that failed or was cut short (left out)");
            } else {
                List<Recording> jvms = arm.find(List.of(folder));
                if (!jvms.isEmpty()) {
                    arm.runs.add(jvms);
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

    public long sizeBytes() {
        return runs.stream()
                .flatMap(List::stream)
                .mapToLong(Recording::sizeBytes)
                .sum();
    }

    /**
     * Reads the runs. One that cannot be used, or that repeats another, is left out with a warning.
     *
     * @throws UnusableInputException if none can be used
     */
    public Arm read(String label, Duration warmup, LongConsumer progress, Consumer<String> warnings) {
        List<Run> usable = new ArrayList<>();
        List<String> unusable = new ArrayList<>();
        Set<Set<String>> seen = new HashSet<>();
        for (List<Recording> recordings : runs) {
            try {
                Run run = RunReader.read(recordings, warmup, progress);
                if (seen.add(run.conditions().jvms())) {
                    usable.add(run);
                } else {
                    unusable.add(recordings.get(0).source() + " is a copy of another run");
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
        return new Arm(label, List.copyOf(usable));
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

    private static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw Recordings.unreadable(folder, e);
        }
    }
}
