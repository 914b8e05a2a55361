package dev.tickswap.agent.install;

import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.source.forkjoin.ForkJoinSource;
import dev.tickswap.agent.source.httpclient.HttpClientSource;
import dev.tickswap.agent.source.spring.SpringSource;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.SchedulerKind;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/**
 * Weaves the sources that most programs never use, each when its first class loads. Their class names are constants that
 * the compiler copies here, so until then this is the only class of theirs that the JVM has.
 */
final class LateSources implements ClassFileTransformer {
    private final Options options;

    private LateSources(Options options) {
        this.options = options;
    }

    /** Starts to watch the classes that load, and weaves those that are loaded already. */
    static void start(Options options, Instrumentation instrumentation) {
        LateSources sources = new LateSources(options);
        if (!options.records(SchedulerKind.FORK_JOIN)) {
            Unseen.sourceOff(SchedulerKind.FORK_JOIN);
        }
        if (!options.records(SchedulerKind.HTTP_CLIENT)) {
            Unseen.sourceOff(SchedulerKind.HTTP_CLIENT);
        }
        instrumentation.addTransformer(sources, true);
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            // Asking for the name of each class in java.base would slow the start.
            if (Runnable.class.isAssignableFrom(type) || type.getModule() != Object.class.getModule()) {
                sources.weaveLoaded(type, instrumentation);
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        SchedulerKind kind = name == null ? null : wantedKind(name);
        if (name == null || kind == null) {
            return null;
        }
        try {
            if (kind == SchedulerKind.FORK_JOIN) {
                return ForkJoinSource.weave(name, original);
            }
            return kind == SchedulerKind.HTTP_CLIENT
                    ? HttpClientSource.weave(module, original)
                    : SpringSource.weave(name, original);
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            failed(kind, name, e);
            return null;
        }
    }

    private void weaveLoaded(Class<?> type, Instrumentation instrumentation) {
        String name = type.getName().replace('.', '/');
        SchedulerKind kind = wantedKind(name);
        try {
            if (kind != null) {
                instrumentation.retransformClasses(type);
            }
        } catch (UnmodifiableClassException | RuntimeException | Error e) {
            failed(kind, name, e);
        }
    }

    /** The kind of timer that a class is woven for, or null to leave it alone. */
    private @Nullable SchedulerKind wantedKind(String name) {
        SchedulerKind kind = switch (name) {
            case ForkJoinSource.SCHEDULER, ForkJoinSource.TASK -> SchedulerKind.FORK_JOIN;
            case HttpClientSource.CLIENT -> SchedulerKind.HTTP_CLIENT;
            case SpringSource.JOB, SpringSource.SCHEDULER -> SchedulerKind.EXECUTOR;
            default -> null;
        };
        return kind != null && options.records(kind) ? kind : null;
    }

    private static void failed(@Nullable SchedulerKind kind, String name, Throwable cause) {
        if (kind == SchedulerKind.EXECUTOR) {
            Unseen.note(SpringSource.FACILITY, name.replace('/', '.') + " could not be woven (" + cause + ")");
        } else if (kind != null) {
            Unseen.sourceFailed(kind, cause.toString());
        }
    }
}
