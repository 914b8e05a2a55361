package dev.tickswap.core.config;

import dev.tickswap.core.engine.CascadeListener;
import dev.tickswap.core.engine.Engine;
import dev.tickswap.core.engine.EngineKind;
import dev.tickswap.core.engine.Geometry;
import dev.tickswap.core.engine.TimerAccess;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The options that apply to one scheduler.
 *
 * @param autoTick whether the wheel picks its own tick, starting from {@code tickNanos}
 * @param slots empty unless the engine is a wheel
 */
public record Settings(
        EngineKind engine,
        long tickNanos,
        boolean autoTick,
        List<Integer> slots,
        Wake wake,
        long spinNanos,
        Cancel cancel,
        TimerClock timerClock,
        Decorated decorated,
        int sample) {
    private static final Settings DEFAULTS = new Settings(
            EngineKind.WHEEL,
            1_000_000,
            false,
            List.of(),
            Wake.EXACT,
            200_000,
            Cancel.KEEP,
            TimerClock.WALL,
            Decorated.KNOWN,
            1);

    /** How a worker waits for a deadline. */
    public enum Wake {
        EXACT,
        TICK,
        SPIN;

        @Override
        public String toString() {
            return Values.spelling(this);
        }
    }

    /** What becomes of a cancelled task. */
    public enum Cancel {
        KEEP,
        REMOVE;

        @Override
        public String toString() {
            return Values.spelling(this);
        }
    }

    /** What a {@code Timer}'s delays and periods follow. */
    public enum TimerClock {
        WALL,
        MONOTONIC;

        @Override
        public String toString() {
            return Values.spelling(this);
        }
    }

    /** Which wrappers from {@code decorateTask} may go on an engine. */
    public enum Decorated {
        KNOWN,
        ALL,
        NONE;

        @Override
        public String toString() {
            return Values.spelling(this);
        }
    }

    /** Makes an empty engine that counts in {@code unit}. */
    public <T> Engine<T> newEngine(TimerAccess<T> access, CascadeListener listener, TimeUnit unit, long now) {
        return engine.create(access, listener, new Geometry(tickNanos, slots), unit, now);
    }

    /** These settings with an engine that is no wheel. The JDK's queue does its own waiting. */
    public Settings on(EngineKind other) {
        Wake inEffect = other == EngineKind.JDK ? Wake.EXACT : wake;
        return new Settings(
                other, tickNanos, false, List.of(), inEffect, spinNanos, cancel, timerClock, decorated, sample);
    }

    public Settings withGeometry(Geometry geometry) {
        return new Settings(
                engine,
                geometry.tickNanos(),
                autoTick,
                geometry.slots(),
                wake,
                spinNanos,
                cancel,
                timerClock,
                decorated,
                sample);
    }

    /** What a {@code Timer} runs with. Its own queue can apply no policy, so there the heap stands in. */
    public Settings forTimer() {
        boolean hasPolicy = cancel == Cancel.REMOVE || timerClock == TimerClock.MONOTONIC;
        return engine == EngineKind.JDK && hasPolicy ? on(EngineKind.HEAP) : this;
    }

    /** These settings for a scheduler that is only watched: no policy applies to it. */
    public Settings stock() {
        return new Settings(
                EngineKind.JDK,
                tickNanos,
                false,
                List.of(),
                Wake.EXACT,
                spinNanos,
                Cancel.KEEP,
                TimerClock.WALL,
                decorated,
                sample);
    }

    /** Reads and checks every per-scheduler option in {@code values}, whichever API it is for. */
    static Settings of(SchedulerKind kind, Map<Option, String> values) {
        EngineKind engine = DEFAULTS.engine;
        long tickNanos = DEFAULTS.tickNanos;
        List<Integer> slots = DEFAULTS.slots;
        Wake wake = DEFAULTS.wake;
        long spinNanos = DEFAULTS.spinNanos;
        Cancel cancel = DEFAULTS.cancel;
        TimerClock timerClock = DEFAULTS.timerClock;
        Decorated decorated = DEFAULTS.decorated;
        boolean autoTick = false;
        int sample = DEFAULTS.sample;
        // In the enum's order, so an API's own engine comes after the general one.
        for (Option option : Option.values()) {
            String text = values.get(option);
            if (text == null) {
                continue;
            }
            switch (option) {
                case ENGINE, EXECUTOR_ENGINE, TIMER_ENGINE -> {
                    EngineKind named = Values.choice(option, text, EngineKind.values());
                    if (option == Option.ENGINE || (option == Option.TIMER_ENGINE) == (kind == SchedulerKind.TIMER)) {
                        engine = named;
                    }
                }
                case TICK -> {
                    autoTick = text.equalsIgnoreCase("auto");
                    tickNanos = autoTick ? tickNanos : Values.nanos(option, text, "1us", "1h");
                }
                case DECORATED -> decorated = Values.choice(option, text, Decorated.values());
                case SLOTS -> slots = Values.slots(text);
                case WAKE -> wake = Values.choice(option, text, Wake.values());
                case SPIN -> spinNanos = Values.nanos(option, text, "1us", "100ms");
                case CANCEL -> cancel = Values.choice(option, text, Cancel.values());
                case TIMER_CLOCK -> timerClock = Values.choice(option, text, TimerClock.values());
                case SAMPLE -> sample = Values.count(option, text, 1_000_000);
                default -> {}
            }
        }
        boolean slotsFit =
                engine == EngineKind.WHEEL ? !slots.isEmpty() : engine == EngineKind.HASHED_WHEEL && slots.size() == 1;
        if (kind == SchedulerKind.TIMER) {
            // A Timer's deadlines are whole milliseconds.
            tickNanos = Math.max(1, tickNanos / 1_000_000) * 1_000_000;
        }
        Settings settings = new Settings(
                engine,
                tickNanos,
                autoTick && engine == EngineKind.WHEEL,
                slotsFit ? slots : engine.defaultSlots(),
                wake,
                spinNanos,
                cancel,
                timerClock,
                decorated,
                sample);
        return engine == EngineKind.JDK ? settings.on(engine) : settings;
    }
}
