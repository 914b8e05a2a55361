package dev.tickswap.core.config;

import dev.tickswap.core.engine.EngineKind;
import java.util.EnumMap;
import java.util.Map;

/** The checked options of a scheduler of any kind: under the top-level options, under a rule, or after a swap. */
public final class Profile {
    private final Map<Option, String> values;
    private final Settings executor;
    private final Settings timer;

    private Profile(Map<Option, String> values) {
        this.values = values;
        Map<Option, Object> parsed = Option.parse(values);
        this.executor = Settings.of(SchedulerKind.EXECUTOR, parsed);
        this.timer = Settings.of(SchedulerKind.TIMER, parsed);
    }

    static Profile of(Map<Option, String> values) {
        return checked(values, values);
    }

    /** Lays {@code own} values over these. */
    Profile with(Map<Option, String> own) {
        return checked(layered(values, own), own);
    }

    private static Profile checked(Map<Option, String> values, Map<Option, String> own) {
        Profile profile = new Profile(values);
        String slots = own.get(Option.SLOTS);
        if (slots != null
                && slots.contains("/")
                && profile.uses(EngineKind.HASHED_WHEEL)
                && !profile.uses(EngineKind.WHEEL)) {
            throw new OptionException(
                    "wrong slots " + Values.quoted(slots) + "; hashed-wheel has one level, so give one number");
        }
        return profile;
    }

    /** An {@code engine} on top also replaces the engines that each API had of its own. */
    static Map<Option, String> layered(Map<Option, String> inherited, Map<Option, String> own) {
        Map<Option, String> values = new EnumMap<>(Option.class);
        values.putAll(inherited);
        if (own.containsKey(Option.ENGINE)) {
            values.remove(Option.EXECUTOR_ENGINE);
            values.remove(Option.TIMER_ENGINE);
        }
        values.putAll(own);
        return values;
    }

    /** This profile for a scheduler that is only watched, as one older than the agent is. */
    public Profile stock() {
        return with(Map.of(Option.ENGINE, "jdk", Option.CANCEL, "keep", Option.TIMER_CLOCK, "wall"));
    }

    public Settings settingsFor(SchedulerKind kind) {
        return kind == SchedulerKind.TIMER ? timer : kind.isSwappable() ? executor : executor.stock();
    }

    /** Whether {@code engine} is overridden for this kind. */
    boolean hasOwnEngine(SchedulerKind kind) {
        return values.containsKey(kind == SchedulerKind.TIMER ? Option.TIMER_ENGINE : Option.EXECUTOR_ENGINE);
    }

    private boolean uses(EngineKind engine) {
        return executor.engine() == engine || timer.engine() == engine;
    }
}
