package dev.tickswap.agent.probe;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A {@code ClassValue} whose values are in {@link Cells}. */
public abstract class PerClass<T> {
    private final ClassValue<AtomicReference<@Nullable T>> cells = new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable T> computeValue(Class<?> type) {
            return Cells.create();
        }
    };

    protected abstract T computeValue(Class<?> type);

    /** Null unless it has been computed. */
    public final @Nullable T find(Class<?> type) {
        return cells.get(type).get();
    }

    public final T get(Class<?> type) {
        AtomicReference<@Nullable T> cell = cells.get(type);
        T value = cell.get();
        if (value != null) {
            return value;
        }
        T computed = computeValue(type);
        // Not compareAndSet, which links at its first use and so can fail on a full heap.
        synchronized (cell) {
            value = cell.get();
            value = value == null ? computed : value;
            cell.set(value);
        }
        Cells.emptyIfClosed(cell);
        return value;
    }
}
