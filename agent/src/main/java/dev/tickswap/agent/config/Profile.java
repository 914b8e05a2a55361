package dev.tickswap.agent.config;

import dev.tickswap.agent.engine.EngineKind;
import java.util.EnumMap;
import java.util.Map;

/** The settings of both APIs, under the top-level options or under one rule. */
record Profile(Settings executor, Settings timer) {
    /** Lays {@code own} values over {@code inherited} ones, and checks them. */
    static Profile of(Map<Option, String> inherited, Map<Option, String> own) {
        Map<Option, String> values = new EnumMap<>(Option.class);
        values.putAll(inherited);
        if (own.containsKey(Option.ENGINE)) {
            values.remove(Option.EXECUTOR_ENGINE);
            values.remove(Option.TIMER_ENGINE);
        }
        values.putAll(own);
        Profile profile =
                new Profile(Settings.of(SchedulerKind.EXECUTOR, values), Settings.of(SchedulerKind.TIMER, values));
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

    Settings settingsFor(SchedulerKind kind) {
        return kind == SchedulerKind.TIMER ? timer : kind.isSwappable() ? executor : executor.stock();
    }

    private boolean uses(EngineKind engine) {
        return executor.engine() == engine || timer.engine() == engine;
    }
}
