package dev.tickswap.core.config;

import dev.tickswap.core.engine.EngineKind;

/** What an option applies to. */
enum Scope {
    JVM(""),
    RECORD_FILE("it bounds only the recording that record=FILE starts"),
    /** Every scheduler, including those that are only recorded. */
    ANY_KIND(""),
    /** Executors and {@code Timer}s. */
    SCHEDULER("it reaches no executor and no Timer"),
    EXECUTOR("it reaches no executor"),
    TIMER("it reaches no Timer"),
    SWAPPED("engine=jdk does its own waiting; add engine=heap or engine=wheel"),
    SWAPPED_EXECUTOR("it is for executors on an engine other than jdk"),
    WHEEL("only a wheel has slots"),
    WITH_TICK("only a wheel and wake=tick have a tick"),
    SPINNING("only wake=spin spins, on an engine other than jdk");

    /** Why an option of this scope has no effect when nothing is in the scope. */
    final String whyNoEffect;

    Scope(String whyNoEffect) {
        this.whyNoEffect = whyNoEffect;
    }

    /** Whether a rule in a config file, or a swap, may set such an option. */
    boolean isPerScheduler() {
        return this != JVM && this != RECORD_FILE;
    }

    boolean includes(SchedulerKind kind, Settings settings) {
        return switch (this) {
            case JVM, RECORD_FILE -> false;
            case ANY_KIND, SCHEDULER -> true;
            case EXECUTOR -> kind == SchedulerKind.EXECUTOR;
            case TIMER -> kind == SchedulerKind.TIMER;
            case SWAPPED -> settings.engine() != EngineKind.JDK;
            case SWAPPED_EXECUTOR -> kind == SchedulerKind.EXECUTOR && settings.engine() != EngineKind.JDK;
            case WHEEL -> !settings.slots().isEmpty();
            case WITH_TICK -> !settings.slots().isEmpty() || settings.wake() == Settings.Wake.TICK;
            case SPINNING -> settings.wake() == Settings.Wake.SPIN;
        };
    }
}
