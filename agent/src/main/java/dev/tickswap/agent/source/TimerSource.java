package dev.tickswap.agent.source;

import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.core.config.SchedulerKind;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.List;

/** A timer facility that the agent can record. Each installs, and fails, alone. */
public interface TimerSource {
    SchedulerKind kind();

    /**
     * Weaves the facility, or arranges to when it loads, and proves what can be proved now. If it throws, it has left the
     * JVM as it was. No scheduler of the application is watched until {@link SchedulerRegistry#current} is set.
     */
    void install(Instrumentation instrumentation) throws ReflectiveOperationException, UnmodifiableClassException;

    /** The heap that {@link #adopt} would take. It changes nothing, and may be called before {@link #install}. */
    long bytesToAdopt(List<Thread> threads);

    /** Starts to watch the schedulers that are older than the agent and that these threads work for. */
    default void adopt(List<Thread> threads, SchedulerRegistry registry) {}
}
