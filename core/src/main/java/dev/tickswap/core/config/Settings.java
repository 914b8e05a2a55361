package dev.tickswap.core.config;

import dev.tickswap.core.engine.CascadeListener;
import dev.tickswap.core.engine.Engine;
import dev.tickswap.core.engine.EngineKind;
import dev.tickswap.core.engine.Geometry;
import dev.tickswap.core.engine.TimerAccess;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The options that apply to one scheduler.
 *
 * @param values what the other components are read from
 * @param autoTick whether the wheel picks its own tick, starting from {@code tickNanos}
 * @param slots empty unless the engine is a wheel
 * @param sample N, {@link #SAMPLE_AUTO} or {@link #SAMPLE_NOT_GIVEN}
 */
public record Settings(
        Map<Option, Object> values,
        boolean autoTick,
        EngineKind engine,
        long tickNanos,
        List<Integer> slots,
        Wake wake,
        long spinNanos,
        Cancel cancel,
        TimerClock timerClock,
        Decorated decorated,
        int sample) {

    public static final int SAMPLE_NOT_GIVEN = 0;
    public static final int SAMPLE_AUTO = -1;

    private Settings(Map<Option, Object> values, boolean autoTick) {
        this(
                Map.copyOf(values),
                autoTick,
                (EngineKind) Option.ENGINE.in(values),
                (Long) Option.TICK.in(values),
                slotsIn(values),
                (Wake) Option.WAKE.in(values),
                (Long) Option.SPIN.in(values),
                (Cancel) Option.CANCEL.in(values),
                (TimerClock) Option.TIMER_CLOCK.in(values),
                (Decorated) Option.DECORATED.in(values),
                sampleOf(Option.SAMPLE.in(values)));
    }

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

    /** What a scheduler of this kind makes of the options that were given. */
    static Settings of(SchedulerKind kind, Map<Option, Object> given) {
        Map<Option, Object> values = new EnumMap<>(Option.class);
        for (Option option : Option.values()) {
            if (option.scope.isPerScheduler() && option != Option.EXECUTOR_ENGINE && option != Option.TIMER_ENGINE) {
                values.put(option, option.in(given));
            }
        }
        Option ownEngine = kind == SchedulerKind.TIMER ? Option.TIMER_ENGINE : Option.EXECUTOR_ENGINE;
        EngineKind engine = (EngineKind) given.getOrDefault(ownEngine, Option.ENGINE.in(given));
        values.put(Option.ENGINE, engine);

        boolean auto = Option.TICK.in(given).equals(ValueType.AUTO);
        long tickNanos = (Long) (auto ? Option.TICK.type.byDefault() : Option.TICK.in(given));
        // A Timer's deadlines are whole milliseconds.
        values.put(
                Option.TICK, kind == SchedulerKind.TIMER ? Math.max(1, tickNanos / 1_000_000) * 1_000_000 : tickNanos);

        int levels = slotsIn(given).size();
        if (!(engine == EngineKind.WHEEL ? levels > 0 : engine == EngineKind.HASHED_WHEEL && levels == 1)) {
            values.put(Option.SLOTS, engine.defaultSlots());
        }
        Settings settings = new Settings(values, auto && engine == EngineKind.WHEEL);
        return engine == EngineKind.JDK ? settings.on(engine) : settings;
    }

    /** Makes an empty engine that counts in {@code unit}. */
    public <T> Engine<T> newEngine(TimerAccess<T> access, CascadeListener listener, TimeUnit unit, long now) {
        return engine.create(access, listener, new Geometry(tickNanos, slots), unit, now);
    }

    /** These settings with an engine that is no wheel. The JDK's queue does its own waiting. */
    public Settings on(EngineKind other) {
        Wake inEffect = other == EngineKind.JDK ? Wake.EXACT : wake;
        return with(Map.of(Option.ENGINE, other, Option.SLOTS, List.of(), Option.WAKE, inEffect), false);
    }

    public Settings withGeometry(Geometry geometry) {
        return with(Map.of(Option.TICK, geometry.tickNanos(), Option.SLOTS, geometry.slots()), autoTick);
    }

    /** What a {@code Timer} runs with. Its own queue can apply no policy, so there the heap stands in. */
    public Settings forTimer() {
        boolean hasPolicy = cancel == Cancel.REMOVE || timerClock == TimerClock.MONOTONIC;
        return engine == EngineKind.JDK && hasPolicy ? on(EngineKind.HEAP) : this;
    }

    /** These settings for a scheduler that is only watched: no policy applies to it. */
    public Settings stock() {
        return on(EngineKind.JDK).with(Map.of(Option.CANCEL, Cancel.KEEP, Option.TIMER_CLOCK, TimerClock.WALL), false);
    }

    public Settings keepingCancelled() {
        return with(Map.of(Option.CANCEL, Cancel.KEEP), autoTick);
    }

    private Settings with(Map<Option, Object> changes, boolean auto) {
        Map<Option, Object> changed = new EnumMap<>(values);
        changed.putAll(changes);
        return new Settings(changed, auto);
    }

    /**
     * Reads a value of the option {@code sample}.
     *
     * @throws OptionException if it is wrong
     */
    public static int parseSample(String text) {
        return sampleOf(Option.SAMPLE.type.parse(Option.SAMPLE, text));
    }

    private static int sampleOf(Object value) {
        return value instanceof Integer oneIn ? oneIn : SAMPLE_AUTO;
    }

    @SuppressWarnings("unchecked")
    private static List<Integer> slotsIn(Map<Option, Object> values) {
        return (List<Integer>) Option.SLOTS.in(values);
    }
}
