package dev.tickswap.core.engine;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** The values of the {@code engine} option. Its {@code toString} is the name that users type. */
public enum EngineKind {
    WHEEL,
    HEAP,
    /** The JDK's own queue, which has no {@link Engine}. */
    JDK,
    HASHED_WHEEL,
    TREE,
    LIST;

    /** Slots per level when none are given; empty if this is not a wheel. */
    public List<Integer> defaultSlots() {
        return switch (this) {
            case WHEEL -> List.of(256, 64, 64, 64, 64);
            case HASHED_WHEEL -> List.of(512);
            default -> List.of();
        };
    }

    /** Makes an empty engine whose times are in {@code unit}. Only wheels use the listener, geometry and time. */
    public <T> Engine<T> create(
            TimerAccess<T> access, CascadeListener listener, Geometry geometry, TimeUnit unit, long now) {
        return switch (this) {
            case WHEEL -> new WheelEngine<>(access, listener, geometry, unit, now);
            case HEAP -> new HeapEngine<>(access, unit);
            case HASHED_WHEEL -> new HashedWheelEngine<>(access, listener, geometry, unit, now);
            case TREE -> new TreeEngine<>(access);
            case LIST -> new ListEngine<>(access);
            case JDK -> throw new IllegalStateException("the JDK's own queue is not an engine");
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
