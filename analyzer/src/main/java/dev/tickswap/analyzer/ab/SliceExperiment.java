package dev.tickswap.analyzer.ab;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.LiveRecording;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.compare.Blocks;
import dev.tickswap.analyzer.compare.Lineup;
import dev.tickswap.analyzer.compare.Plan;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.SwapReply;
import dev.tickswap.core.protocol.SwapReply.Outcome;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Swaps one running JVM between the arms, in the order of {@link Blocks}, and records a slice of each stay.
 *
 * <p>A recording starts once the move has ended, and its first stretch is the settling, which the figures leave out.
 * Settling with no recording on would not do: starting one changes the code that runs, and that must settle too.
 * Nothing is read until the JVM has its own options back, so the reading neither weighs on a slice nor prolongs the
 * experiment. The swaps are leased, so the agent undoes them even if this process is killed.
 */
public final class SliceExperiment {
    private static final long EXIT_PATIENCE_SECONDS = 2;

    private final Slicing slicing;
    private final List<ArmOptions> arms;
    private final Plan plan;
    private final Path folder;
    private final Steps steps;
    private final Map<ArmOptions, Integer> finished = new HashMap<>();
    private final List<String> failures = new ArrayList<>();
    private boolean restored;

    /**
     * How the time is cut up.
     *
     * @param slices of each arm
     * @param settling the time after each move that is left out
     * @param scheduler only the schedulers with this text in their name or creation site are swapped
     */
    public record Slicing(
            int slices,
            Duration length,
            Duration settling,
            @Nullable String scheduler) {
        public static final Duration DEFAULT_LENGTH = Duration.ofSeconds(5);
        public static final Duration DEFAULT_SETTLING = Duration.ofSeconds(1);

        /** The time on one arm, from the end of the move. */
        public Duration stay() {
            return settling.plus(length);
        }
    }

    /**
     * @param folder has an empty folder for each arm
     * @param progress gets a line for each slice
     */
    public SliceExperiment(Slicing slicing, List<ArmOptions> arms, Path folder, Listener progress) {
        this.slicing = slicing;
        this.arms = arms;
        this.plan = ArmOptions.plan(arms, slicing.slices(), slicing.settling(), true);
        this.folder = folder;
        this.steps = new Steps(progress, System::nanoTime);
    }

    /**
     * Takes the slices, for as long as {@code goOn} says so before each, and puts the JVM's options back. If it fails
     * part of the way, the slices before still count.
     *
     * @throws InterruptedException once the options are back
     * @throws UnusableInputException if no slice could be taken
     */
    public void run(TargetJvm jvm, Random random, BooleanSupplier goOn) throws IOException, InterruptedException {
        Closeable restoring = () -> restore(jvm);
        try (restoring) {
            // Each arm also has a rehearsal.
            jvm.call(new Request.Expect(
                    arms.size() * (slicing.slices() + 1), slicing.stay().toMillis()));
            for (ArmOptions arm : arms) {
                rehearse(arm, jvm);
            }
            steps.prepared();
            List<ArmOptions> order = Blocks.order(arms, slicing.slices(), random);
            for (int index = 0; index < order.size() && goOn.getAsBoolean(); index++) {
                ArmOptions arm = order.get(index);
                steps.ended(arm, order.size(), slice(arm, jvm));
            }
        } catch (IOException | UnusableInputException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            String cause = jvm.exitsWithin(EXIT_PATIENCE_SECONDS)
                    ? "process " + jvm.pid() + " has ended"
                    : String.valueOf(e.getMessage());
            if (steps.done() == 0) {
                throw new UnusableInputException(cause, e);
            }
            failures.add("the experiment stopped after " + Units.count(steps.done(), "slice") + ": " + cause);
        }
    }

    private void restore(TargetJvm jvm) throws IOException {
        jvm.call(new Request.Release(Request.Held.SCHEDULERS));
        restored = true;
    }

    /** Whether the JVM has confirmed that it has its own options again. */
    public boolean restored() {
        return restored;
    }

    /** Finds an arm that cannot be had before any time is spent, and has the JVM compile each arm's code. */
    private void rehearse(ArmOptions arm, TargetJvm jvm) throws IOException, InterruptedException {
        List<SwapReply.Row> rows = swap(arm, jvm).rows();
        if (rows.stream().noneMatch(row -> row.outcome() == Outcome.MOVED || row.outcome() == Outcome.UNCHANGED)) {
            throw new UnusableInputException("process " + jvm.pid() + " has no ScheduledThreadPoolExecutor or Timer"
                    + (slicing.scheduler() == null ? "" : " that matches \"" + slicing.scheduler() + "\" and")
                    + " that can be put on " + arm.label() + ", so there is nothing to compare");
        }
        LiveRecording discarded = LiveRecording.start(jvm, folder);
        try (discarded) {
            TimeUnit.NANOSECONDS.sleep(slicing.settling().toNanos());
        }
    }

    private SwapReply swap(ArmOptions arm, TargetJvm jvm) throws IOException {
        SwapReply reply =
                jvm.call(new Request.Swap(arm.options(), Objects.requireNonNullElse(slicing.scheduler(), ""), true));
        reply.notes().forEach(note -> steps.sayOnce(arm.label() + ": " + note));
        reply.rows().stream()
                .filter(row -> row.outcome() == Outcome.NOT_MOVED)
                .forEach(row -> steps.sayOnce(
                        arm.label() + ": " + Names.quoted(row.name()) + " did not move: " + row.reason()));
        return reply;
    }

    /** Returns how it went, in a few words. */
    private String slice(ArmOptions arm, TargetJvm jvm) throws IOException, InterruptedException {
        List<SwapReply.Row> moved = swap(arm, jvm).rows().stream()
                .filter(row -> row.outcome() == Outcome.MOVED)
                .toList();
        RunFiles files = files(arm, finished.getOrDefault(arm, 0) + 1);
        Path file = files.uncounted().resolve("slice.jfr");
        try (LiveRecording recording = LiveRecording.start(jvm, folder)) {
            TimeUnit.NANOSECONDS.sleep(slicing.stay().toNanos());
            Files.createDirectory(files.uncounted());
            recording.stopInto(file);
        }
        if (jvm.exitsWithin(0)) {
            throw new IOException("the slice was cut short");
        }
        plan.keepIn(folder);
        files.keep(List.of(file));
        finished.put(arm, files.number());
        return moved.isEmpty()
                ? "no move needed"
                : "moved "
                        + Units.count(
                                moved.stream().mapToLong(SwapReply.Row::tasks).sum(), "task");
    }

    private RunFiles files(ArmOptions arm, int number) {
        return new RunFiles(folder.resolve(arm.folderName()), number);
    }

    /** Why it stopped early, if it did. */
    public List<String> failures() {
        return List.copyOf(failures);
    }

    /** The finished slices, found as {@code compare} finds them. */
    public Lineup lineup() {
        return Lineup.of(folder, plan, null);
    }

    /** The last slice of the last arm that has one. */
    public Optional<Path> lastRecording() {
        return arms.stream()
                .filter(finished::containsKey)
                .reduce((earlier, later) -> later)
                .map(arm -> files(arm, finished.getOrDefault(arm, 0)).recording());
    }
}
