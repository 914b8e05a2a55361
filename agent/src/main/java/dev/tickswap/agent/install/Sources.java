package dev.tickswap.agent.install;

import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.source.TimerSource;
import dev.tickswap.agent.source.executor.ExecutorSource;
import dev.tickswap.agent.source.timer.JavaTimerSource;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.SchedulerKind;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Installs the timer sources that the options ask for, each on its own. */
final class Sources {
    private final List<TimerSource> installed = new ArrayList<>();
    private final Map<SchedulerKind, String> failures = new LinkedHashMap<>();

    Sources(Options options, Instrumentation instrumentation) {
        for (TimerSource source : all()) {
            if (options.records(source.kind())) {
                install(source, instrumentation);
            } else {
                Unseen.sourceOff(source.kind());
            }
        }
    }

    private static List<TimerSource> all() {
        List<TimerSource> sources = new ArrayList<>();
        sources.add(new ExecutorSource());
        sources.add(new JavaTimerSource());
        return sources;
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

    /** Why each source that failed did. */
    Map<SchedulerKind, String> failures() {
        return failures;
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
            String cause = String.valueOf(e instanceof ExceptionInInitializerError ? e.getCause() : e);
            failures.put(source.kind(), cause);
            Unseen.sourceFailed(source.kind(), cause);
        }
    }
}
