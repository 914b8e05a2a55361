package dev.tickswap.agent.install;

import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.source.TimerSource;
import dev.tickswap.agent.source.executor.ExecutorSource;
import dev.tickswap.agent.source.timer.JavaTimerSource;
import dev.tickswap.core.config.Options;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Installs the JDK's two swappable sources, as far as the options ask for them. */
final class Sources {
    private final List<TimerSource> installed = new ArrayList<>();
    private @Nullable String failure;

    Sources(Options options, Instrumentation instrumentation) {
        for (TimerSource source : all()) {
            if (!options.records(source.kind())) {
                Unseen.sourceOff(source.kind());
            } else if (failure == null) {
                install(source, instrumentation);
            }
        }
    }

    private static List<TimerSource> all() {
        return List.of(new ExecutorSource(), new JavaTimerSource());
    }

    /** The heap that the schedulers that are older than the agent would take. */
    static long bytesToAdopt(Options options) {
        List<Thread> threads = LiveThreads.all();
        long bytes = 0;
        for (TimerSource source : all()) {
            try {
                bytes += options.records(source.kind()) ? source.bytesToAdopt(threads) : 0;
            } catch (LinkageError e) {
                // Installing it fails too, and says why.
            }
        }
        return bytes;
    }

    /** Why a source failed; null if none did. */
    @Nullable
    String failure() {
        return failure;
    }

    /** Starts to watch the schedulers that are older than the agent. */
    void adopt(SchedulerRegistry registry) {
        List<Thread> threads = LiveThreads.all();
        for (TimerSource source : installed) {
            try {
                source.adopt(threads, registry);
            } catch (RuntimeException | Error e) {
                LostReports.count++;
            }
        }
    }

    private void install(TimerSource source, Instrumentation instrumentation) {
        try {
            source.install(instrumentation);
            installed.add(source);
        } catch (ReflectiveOperationException | UnmodifiableClassException | RuntimeException | Error e) {
            failure = String.valueOf(e instanceof ExceptionInInitializerError ? e.getCause() : e);
        }
    }
}
