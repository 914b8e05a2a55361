package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.measure.Window;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** Analyzes recordings. */
public final class Analyzer {
    /** The heap that one recording's pass may need. */
    private static final long PASS_BYTES = 100L << 20;

    private Analyzer() {}

    /**
     * Analyzes one JVM's recording.
     *
     * @param warmUp how much of its start to leave out of the figures. Running totals are read once a second, so their
     *     values at the warm-up's end are interpolated
     * @param progress told how many more bytes have been read
     * @throws UnusableInputException if it cannot be read, was made without the agent, or ends within the warm-up
     */
    public static Analysis analyze(Recording recording, Duration warmUp, LongConsumer progress) {
        if (!warmUp.isZero() && warmUp.toNanos() >= recording.durationNanos()) {
            throw new UnusableInputException(recording.source() + " lasts " + Units.duration(recording.durationNanos())
                    + ", so nothing is left after a warm-up of " + Units.duration(warmUp.toNanos()));
        }
        return analyze(recording, warmUp.toNanos(), Timeline.Axis.of(recording.span()), Focus.ALL, progress);
    }

    /**
     * Analyzes recordings in parallel, with time lines that can be merged, and hands each result over in their order
     * on the calling thread.
     *
     * @return why each of the others could not be used
     */
    public static List<String> each(
            List<Recording> recordings, Focus focus, LongConsumer progress, Consumer<Analysis> results) {
        List<Span> spans = Sums.each(recordings, Recording::span);
        long passBytes = focus.narrowsTasks() ? 2 * PASS_BYTES : PASS_BYTES;
        Runtime runtime = Runtime.getRuntime();
        ExecutorService threads = Executors.newFixedThreadPool(
                (int) Math.max(1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / passBytes)));
        try {
            Queue<CompletableFuture<Analysis>> pending = new ArrayDeque<>();
            recordings.forEach(recording -> pending.add(CompletableFuture.supplyAsync(
                    () -> analyze(recording, 0, Timeline.Axis.among(spans, recording.span()), focus, progress),
                    threads)));
            List<String> problems = new ArrayList<>();
            while (!pending.isEmpty()) {
                try {
                    results.accept(pending.remove().join());
                } catch (CompletionException e) {
                    problems.add(unusable(e).getMessage());
                }
            }
            return problems;
        } finally {
            threads.shutdownNow();
        }
    }

    private static UnusableInputException unusable(CompletionException failure) {
        if (failure.getCause() instanceof UnusableInputException unusable) {
            return unusable;
        }
        if (failure.getCause() instanceof OutOfMemoryError) {
            throw new UnusableInputException("out of memory; give the analyzer more with java -Xmx", failure);
        }
        throw failure;
    }

    private static Analysis analyze(
            Recording recording, long warmUpNanos, Timeline.Axis axis, Focus focus, LongConsumer progress) {
        long startNanos = recording.startNanos();
        Window window = new Window(
                startNanos, startNanos + warmUpNanos, startNanos + recording.durationNanos(), recording.wholeSpan());
        return analyze(recording.source(), window, axis, focus, sink -> recording.read(sink, progress));
    }

    /** {@code events} hands them all to a sink, and returns the warnings of reading them. */
    static Analysis analyze(
            String source,
            Window window,
            Timeline.Axis axis,
            Focus focus,
            Function<Consumer<Event>, List<String>> events) {
        Pass pass = new Pass(window, axis, focus);
        if (!focus.narrowsTasks()) {
            return pass.finish(source, events.apply(pass));
        }
        Pass allTasks = new Pass(window, axis, new Focus(focus.scheduler(), "", focus.kinds()));
        List<String> warnings = events.apply(pass.andThen(allTasks));
        return pass.finish(source, warnings).withOtherTasksFrom(allTasks.finish(source, warnings));
    }
}
