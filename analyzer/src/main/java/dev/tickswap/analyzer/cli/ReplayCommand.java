package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.cli.WrongUsageException.require;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.render.ReplayJson;
import dev.tickswap.analyzer.render.ReplayPage;
import dev.tickswap.analyzer.render.ReplayText;
import dev.tickswap.analyzer.replay.Candidate;
import dev.tickswap.analyzer.replay.JvmChoice;
import dev.tickswap.analyzer.replay.Replay;
import dev.tickswap.analyzer.replay.Replayer;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.config.OptionException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Plays one recording's timers through every engine, and recommends one.")
@SuppressWarnings("NullAway.Init")
final class ReplayCommand extends Subcommand {
    private static final int DEFAULT_MAX_EVENTS = 5_000_000;
    /** Of heap, at the most: when every event is the add of a timer that stays. */
    private static final int BYTES_PER_EVENT = 250;

    @Parameters(paramLabel = "PATH", description = "A recording, made under any engine.")
    private Path path;

    @Option(
            names = "--jvm",
            paramLabel = "PID",
            description = "Which JVM, if PATH holds several: its pid, its host, or HOST:PID.")
    private @Nullable String jvm;

    @Option(names = "--try", paramLabel = "OPTIONS", description = "Also try these agent options. May be repeated.")
    private List<String> tried = new ArrayList<>();

    @Option(
            names = "--scheduler",
            paramLabel = "TEXT",
            description = "Only the schedulers with this text in their name or creation site.")
    private String scheduler = "";

    @Option(
            names = "--max-events",
            paramLabel = "N",
            description = "Replay at most the first N adds, cancels and fires. Default: " + DEFAULT_MAX_EVENTS
                    + ", or what the heap holds at " + BYTES_PER_EVENT + " bytes each.")
    private @Nullable Integer maxEvents;

    @Mixin
    private final StretchOptions stretch = new StretchOptions();

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        List<Candidate> others = candidates();
        int limit = limit();
        output.check();
        if (ModuleLayer.boot().findModule("java.management").isEmpty()) {
            throw new UnusableInputException(
                    "replay needs the java.management module for its clock; run it with a JDK");
        }
        Recordings found = Recordings.find(List.of(path));
        Recordings chosen = stretch.narrow(
                new Recordings(List.of(JvmChoice.pick(path.toString(), found.all(), jvm)), found.warnings()));
        output.warn(chosen.warnings());
        Recording recording = chosen.all().get(0);
        Replayer replayer = Progress.reading(
                recording.sizeBytes(), progress -> Replayer.read(recording, limit, scheduler, progress));
        Replay replay;
        try (Progress progress = Progress.ofSteps("Replaying", Replayer.ROUNDS)) {
            // CPU time, so that other work on the machine counts for little.
            replay = replayer.race(others, ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime, progress);
        }
        output.warn(replay.warnings());
        output.write(replay, ReplayText::of, ReplayJson::of, ReplayPage::of);
        return Tickswap.DONE;
    }

    private List<Candidate> candidates() {
        try {
            return tried.stream().map(Candidate::parse).toList();
        } catch (OptionException e) {
            throw new WrongUsageException("--try: " + e.getMessage());
        }
    }

    private int limit() {
        int fitting = (int) Math.min(Integer.MAX_VALUE / 2, Runtime.getRuntime().maxMemory() / BYTES_PER_EVENT);
        if (maxEvents == null) {
            return Math.min(DEFAULT_MAX_EVENTS, fitting);
        }
        require(
                maxEvents >= 1 && maxEvents <= fitting,
                "--max-events must be from 1 to " + Units.count(fitting)
                        + ", which is what the heap holds; raise that with JDK_JAVA_OPTIONS=-Xmx8g");
        return maxEvents;
    }
}
