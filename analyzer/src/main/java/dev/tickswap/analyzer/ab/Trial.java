package dev.tickswap.analyzer.ab;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.compare.Usage;
import dev.tickswap.analyzer.text.Units;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of the command: starts it, drives it, and leaves none of its processes behind. */
final class Trial {
    /** How long after a script's exit a JVM that it sent into the background may take to load the agent. */
    private static final Duration BACKGROUND_START = Duration.ofSeconds(5);

    /** After Ctrl-C nobody needs the recording, and somebody is waiting. */
    private static final Duration INTERRUPTED_GRACE = Duration.ofSeconds(3);

    private final Workload workload;
    private final RunFiles files;
    private final Consumer<String> notes;
    private final boolean hasAgent;
    private final @Nullable Meter meter;
    private final RecordedJvms recorded;

    /** The meter's if there is one, so that time counts from the same moment with the agent and without. */
    private final RecordedJvms jvms;

    private final ProcessTree tree;
    private final @Nullable Load load;
    private final Process command;
    private long commandLastAliveNanos = System.nanoTime();

    /** {@code recordings} has one for each JVM that had the agent. */
    record Result(List<Path> recordings, @Nullable Usage usage) {}

    /**
     * Starts the command.
     *
     * @param agentFlag null to run without the agent, which needs a meter
     * @param notes told what is amiss for as long as it lasts, and so many times over
     */
    Trial(Workload workload, @Nullable String agentFlag, @Nullable Meter meter, RunFiles files, Consumer<String> notes)
            throws IOException {
        this.workload = workload;
        this.files = files;
        this.notes = notes;
        this.hasAgent = agentFlag != null;
        this.meter = meter;
        recorded = new RecordedJvms(Files.createDirectory(files.uncounted()), "jfr");
        jvms = meter == null ? recorded : meter.jvms();
        tree = new ProcessTree(jvms::running);
        load = workload.load() == null ? null : new Load(workload.load(), files.loadLog());

        ProcessBuilder builder = new ProcessBuilder(workload.command())
                .redirectErrorStream(true)
                .redirectOutput(files.log().toFile());
        if (agentFlag != null) {
            ToolOptions.add(builder, agentFlag);
        }
        if (meter != null) {
            ToolOptions.add(builder, meter.flag());
            meter.start();
        }
        try {
            command = tree.start(builder);
        } catch (IOException e) {
            Files.deleteIfExists(files.log());
            Files.delete(files.uncounted());
            throw cannotStart(workload.command().get(0), e);
        }
    }

    /**
     * Runs to the end.
     *
     * @throws UnusableInputException if no other run of this command could do better
     */
    Result finish() throws IOException, InterruptedException, RunFailedException {
        Duration grace = workload.patience();
        boolean stoppedInTime;
        Usage usage = null;
        try {
            // A server keeps an open stdin, since some stop at its end; anything else must not wait on it.
            if (!workload.isServer()) {
                command.getOutputStream().close();
            }
            awaitFirstJvm();
            if (workload.isServer()) {
                drive();
            } else {
                awaitEnd();
            }
            if (meter != null) {
                meter.look(false);
                usage = meter.read(workload.duration() != null);
            }
        } catch (InterruptedException e) {
            grace = INTERRUPTED_GRACE;
            throw e;
        } finally {
            stoppedInTime = stop(grace);
        }
        List<Path> recordings = recorded.files();
        if (hasAgent && recordings.isEmpty()) {
            throw new RunFailedException("it ended before the agent had begun to record");
        }
        for (Path recording : recordings) {
            if (Files.size(recording) == 0) {
                throw new RunFailedException(
                        stoppedInTime
                                ? "a JVM crashed or was killed before it wrote " + recording.getFileName()
                                : "a JVM was still running " + Units.duration(grace.toNanos())
                                        + " after SIGTERM and had to be killed; raise --patience");
            }
        }
        return new Result(recordings, usage);
    }

    private void awaitFirstJvm() throws InterruptedException, RunFailedException {
        long startNanos = System.nanoTime();
        while (true) {
            // Asked first, so that a JVM cannot come and go between the two questions.
            boolean over = isOver(true);
            if (!jvms.files().isEmpty()) {
                return;
            }
            if (over) {
                throw startedNoJvm("");
            }
            if (since(startNanos).compareTo(workload.patience()) > 0) {
                if (workload.isServer()) {
                    throw startedNoJvm(
                            " within " + Units.duration(workload.patience().toNanos()) + " (--patience)");
                }
                notes.accept("No JVM has been seen yet; the command must pass " + ToolOptions.VARIABLE + " on.");
            }
            pause();
        }
    }

    private void awaitEnd() throws InterruptedException, RunFailedException {
        long startNanos = System.nanoTime();
        while (!isOver(false)) {
            if (since(startNanos).compareTo(workload.patience()) > 0) {
                notes.accept("Waiting for the command's JVMs to end; for a server, give --duration or --load.");
            }
            pause();
        }
    }

    /**
     * Returns when the duration is over or, with none, when the load has ended. Time counts from the start of the
     * oldest JVM that still runs, so that a script's version check or migration does not use it up.
     */
    private void drive() throws IOException, InterruptedException, RunFailedException {
        long startNanos = System.nanoTime();
        // Without this bound, a script that starts one short JVM after another would never be stopped.
        long lastStartNanos = startNanos + workload.patience().toNanos();
        Duration duration = workload.duration();
        while (true) {
            long oldestNanos = jvms.runningSinceNanos().orElseGet(System::nanoTime);
            if (oldestNanos - lastStartNanos < 0) {
                startNanos = oldestNanos;
            }
            Duration elapsed = since(startNanos);
            boolean over = isOver(false);
            // Once the server is gone, a load that fails is not worth starting again.
            boolean loadEnded = load != null && load.advance(over || elapsed.compareTo(workload.warmup()) >= 0);
            if (duration == null
                    ? loadEnded
                    : elapsed.compareTo(workload.warmup().plus(duration)) >= 0) {
                if (duration != null && jvms.running().isEmpty()) {
                    throw new RunFailedException("its JVM ended before --duration was over");
                }
                return;
            }
            if (loadEnded && elapsed.compareTo(workload.warmup()) < 0) {
                notes.accept("The load ended within the warm-up, so the figures are of an idle server.");
            }
            // With no duration, the load may be what told the server to stop, and its status decides.
            if (over && duration != null) {
                throw new RunFailedException("the command ended before --duration was over");
            }
            pause();
        }
    }

    /** Whether the command and every JVM that it started have ended. */
    private boolean isOver(boolean jvmExpected) throws RunFailedException {
        if (command.isAlive()) {
            commandLastAliveNanos = System.nanoTime();
            return false;
        }
        if (command.exitValue() != 0) {
            throw new RunFailedException("the command exited with status " + command.exitValue());
        }
        boolean mayGrow = since(commandLastAliveNanos).compareTo(least(BACKGROUND_START, workload.patience())) < 0
                && (jvmExpected || (!workload.isJavaLine() && jvms.mayGrow()));
        return !mayGrow && jvms.running().isEmpty();
    }

    private void pause() throws InterruptedException {
        tree.watch();
        long millis = (meter == null ? ProcessTree.POLL : Meter.POLL).toMillis();
        if (command.isAlive()) {
            command.waitFor(millis, TimeUnit.MILLISECONDS);
        } else {
            Thread.sleep(millis);
        }
        if (meter != null) {
            meter.look(command.isAlive());
        }
    }

    private boolean stop(Duration grace) throws InterruptedException {
        try {
            if (load != null) {
                load.stop(grace);
            }
            return tree.stop(grace);
        } catch (InterruptedException e) {
            stop(INTERRUPTED_GRACE);
            throw e;
        }
    }

    private static UnusableInputException cannotStart(String program, IOException failure) {
        boolean wholeLine = program.contains(" ") && !new File(program).exists();
        return new UnusableInputException(
                failure.getMessage() + (wholeLine ? "; give the command as separate words, or to sh -c" : ""), failure);
    }

    private UnusableInputException startedNoJvm(String when) {
        return new UnusableInputException("the command started no JVM" + (hasAgent ? " with the agent" : "") + when
                + "; it must run Java here and pass " + ToolOptions.VARIABLE
                + " on, which sudo, ssh and containers do not (see " + files.log() + ")");
    }

    private static Duration least(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }

    private static Duration since(long startNanos) {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
