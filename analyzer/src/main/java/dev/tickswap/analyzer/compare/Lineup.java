package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.analysis.Builds;
import dev.tickswap.analyzer.text.Units;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The arms on disk that some paths stand for: those of one of {@code ab}'s output folders, or one for each path. */
public final class Lineup {
    private final List<Member> members = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Duration warmup;

    private record Member(String label, @Nullable String options, ArmFolder folder) {}

    /** {@code asked} is the user's warm-up, which is by default that of the plan. */
    private Lineup(@Nullable Duration asked, @Nullable Plan plan) {
        Duration planned = Duration.ofNanos(plan == null ? 0 : plan.warmupNanos());
        warmup = asked == null ? planned : asked;
        if (plan != null && plan.metered() && !warmup.equals(planned)) {
            throw new UnusableInputException("runs with an arm \"none\" were measured as they ran, after a warm-up of "
                    + Units.duration(planned.toNanos()) + "; leave out --warmup");
        }
    }

    /**
     * Finds the runs without reading their events. Empty if there is one path, and it is no folder of {@code ab}'s.
     *
     * @throws UnusableInputException if an arm has no run
     */
    public static Optional<Lineup> of(List<Path> paths, @Nullable Duration warmup) {
        // The shell spells FOLDER/* out in the order of the alphabet, with the plan among the rest.
        Optional<Path> spelledOut = paths.stream()
                .filter(path -> path.endsWith(Plan.FILE))
                .findFirst()
                .filter(plan -> paths.stream().allMatch(path -> parent(path).equals(parent(plan))))
                .map(plan -> plan.resolveSibling(""));
        if (paths.size() > 1 && spelledOut.isEmpty()) {
            return Optional.of(ofArms(paths, warmup));
        }
        Path folder = spelledOut.orElse(paths.get(0));
        if (!Files.exists(folder)) {
            throw new UnusableInputException(folder + " does not exist");
        }
        return Plan.in(folder).map(plan -> of(folder, plan, warmup)).or(() -> withoutPlan(folder, warmup));
    }

    /** All the arms of an experiment that have a finished run. */
    public static Lineup of(Path folder, Plan plan, @Nullable Duration warmup) {
        Lineup lineup = new Lineup(warmup, plan);
        for (Plan.Entry arm : plan.arms()) {
            try {
                lineup.members.add(
                        new Member(arm.label(), arm.options(), ArmFolder.open(folder.resolve(arm.folder()), plan)));
            } catch (UnusableInputException e) {
                if (lineup.members.isEmpty()) {
                    throw new UnusableInputException("nothing to compare: " + e.getMessage(), e);
                }
                lineup.warnings.add(arm.label() + " is left out: " + e.getMessage());
            }
        }
        if (lineup.members.size() < 2) {
            throw new UnusableInputException("nothing to compare: " + lineup.warnings.get(0));
        }
        if (Files.isDirectory(folder.resolve("attempt-2"))) {
            lineup.warnings.add(
                    "this is the first experiment in " + folder + "; a later one is in " + folder.resolve("attempt-2"));
        }
        return lineup;
    }

    /** The first release wrote no plan. Its default baseline is known by its folder's name. */
    private static Optional<Lineup> withoutPlan(Path folder, @Nullable Duration warmup) {
        List<Path> arms = ArmFolder.list(folder).stream()
                .filter(arm -> Files.exists(arm.resolve(Plan.runName(1) + ".log")))
                .sorted(Comparator.comparing(arm -> !arm.endsWith("jdk")))
                .toList();
        if (arms.size() < 2 || !arms.get(0).endsWith("jdk")) {
            return Optional.empty();
        }
        Lineup lineup = ofArms(arms, warmup);
        lineup.warnings.add(
                folder + " has no " + Plan.FILE + ", so jdk is taken as the baseline, and the warm-up is not known");
        return Optional.of(lineup);
    }

    private static Lineup ofArms(List<Path> paths, @Nullable Duration warmup) {
        boolean siblings = paths.stream().map(Lineup::parent).distinct().count() == 1;
        Optional<Plan> shared = planOf(paths.get(0))
                .filter(plan -> siblings
                        && paths.stream()
                                .allMatch(path -> plan.armIn(name(path)).isPresent()));
        Lineup lineup = new Lineup(warmup, shared.orElse(null));
        List<String> labels = labels(paths);
        for (int i = 0; i < paths.size(); i++) {
            Path path = paths.get(i);
            if (Files.isRegularFile(path.resolve(Plan.FILE))) {
                throw new UnusableInputException(
                        path + " is a whole experiment, not an arm; give compare one such folder alone");
            }
            Optional<Plan> own = planOf(path);
            if (shared.isEmpty() && own.filter(Plan::sliced).isPresent()) {
                throw new UnusableInputException(path + " holds slices of one JVM, which can be compared only with the"
                        + " slices that they were shuffled with; give compare " + parent(path));
            }
            lineup.members.add(new Member(
                    labels.get(i),
                    own.flatMap(plan -> plan.armIn(name(path)))
                            .map(Plan.Entry::options)
                            .orElse(null),
                    shared.map(plan -> ArmFolder.open(path, plan)).orElseGet(() -> ArmFolder.open(path))));
        }
        return lineup;
    }

    /** The plan that has this folder as an arm. */
    private static Optional<Plan> planOf(Path arm) {
        boolean holdsRuns =
                ArmFolder.list(arm).stream().anyMatch(file -> name(file).startsWith("run-"));
        return holdsRuns
                ? Plan.in(parent(arm)).filter(plan -> plan.armIn(name(arm)).isPresent())
                : Optional.empty();
    }

    /** The paths' last names if those tell them apart, and otherwise the paths as typed. */
    private static List<String> labels(List<Path> paths) {
        List<String> names = paths.stream().map(Lineup::name).toList();
        if (names.stream().distinct().count() == names.size()) {
            return names;
        }
        List<String> labels = new ArrayList<>();
        paths.forEach(path -> labels.add(Arm.distinct(path.toString(), " #", labels)));
        return labels;
    }

    static String name(Path path) {
        return String.valueOf(path.toAbsolutePath().normalize().getFileName());
    }

    private static Path parent(Path path) {
        return path.toAbsolutePath().resolve("..").normalize();
    }

    /** What {@link #compare} reports its progress in. */
    public long sizeBytes() {
        return members.stream().mapToLong(member -> member.folder().sizeBytes()).sum();
    }

    /** Reads the runs and compares them. {@code earlierWarnings} come first among the result's. */
    public Comparison compare(List<String> earlierWarnings, LongConsumer progress) {
        List<String> all = new ArrayList<>(earlierWarnings);
        all.addAll(warnings);
        Builds builds = new Builds();
        List<Arm> arms = new ArrayList<>();
        for (Member member : members) {
            List<Run> runs = member.folder().read(warmup, builds, progress, all::add);
            arms.add(
                    new Arm(member.label(), member.options() == null ? recordedOptions(runs) : member.options(), runs));
        }
        return Comparer.compare(arms, all);
    }

    /** The options that the runs were recorded with, if they agree and nothing overrode them. */
    private static @Nullable String recordedOptions(List<Run> runs) {
        Arm arm = new Arm("", null, runs);
        List<String> options = List.copyOf(arm.all(Run.Conditions::options));
        boolean known = options.size() == 1
                && !options.get(0).isEmpty()
                && arm.all(Run.Conditions::swapped).isEmpty();
        return known ? options.get(0) : null;
    }
}
