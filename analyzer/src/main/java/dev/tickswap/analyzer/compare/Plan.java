package dev.tickswap.analyzer.compare;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What {@code ab} set out to do. It lies in the output folder, so that {@code compare} can come to the same result.
 *
 * @param arms the baseline first
 * @param runs of each arm, as planned; there may be fewer
 * @param warmupNanos what is left out of each recording's start
 * @param sliced whether the runs are slices of one JVM, in the order of {@link Blocks}
 */
public record Plan(List<Entry> arms, int runs, long warmupNanos, boolean sliced) {
    public static final String FILE = "experiment.json";

    /** {@code options} are as typed, or {@link Arm#NO_AGENT}; {@code folder} lies beside the plan. */
    public record Entry(String label, String options, String folder) {
        public Entry {
            requireNonNull(label);
            requireNonNull(options);
            requireNonNull(folder);
        }
    }

    public Plan {
        if (arms.size() < 2 || runs < 1 || runs > Arm.MAX_RUNS || warmupNanos < 0) {
            throw new IllegalArgumentException("no experiment can have this plan");
        }
        arms = List.copyOf(arms);
    }

    /** The start of the names of a run's files in its arm's folder. Runs count from 1. */
    public static String runName(int number) {
        return String.format(Locale.ROOT, "run-%02d", number);
    }

    static Optional<Plan> in(Path folder) {
        Path file = folder.resolve(FILE);
        return Files.isRegularFile(file) ? Optional.of(JsonFile.read(file, Plan.class)) : Optional.empty();
    }

    /** Whether every run has a {@link Usage}, which is so when an arm has no agent to measure it. */
    public boolean metered() {
        return arms.stream().anyMatch(arm -> arm.options().equals(Arm.NO_AGENT));
    }

    /** Writes it, unless it is there. Until a run has finished, the folder may as well serve the next attempt. */
    public void keepIn(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(FILE))) {
            JsonFile.write(folder.resolve(FILE), this);
        }
    }

    Optional<Entry> armIn(String folder) {
        return arms.stream().filter(arm -> arm.folder().equals(folder)).findFirst();
    }
}
