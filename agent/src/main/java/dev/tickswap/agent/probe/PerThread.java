package dev.tickswap.agent.probe;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A {@code ThreadLocal} whose values are in {@link Cells}. */
public final class PerThread<T> {
    @SuppressWarnings("ThreadLocalUsage") // Each PerThread is in a static field.
    private final ThreadLocal<AtomicReference<@Nullable T>> cells = new ThreadLocal<>();

    public @Nullable T get() {
        AtomicReference<@Nullable T> cell = cells.get();
        return cell == null ? null : cell.get();
    }

    public void set(@Nullable T value) {
        AtomicReference<@Nullable T> cell = cells.get();
        if (cell == null) {
            cell = Cells.create();
            cells.set(cell);
        }
        cell.set(value);
        Cells.emptyIfClosed(cell);
    }
}
