package dev.tickswap.core.store;

import dev.tickswap.core.engine.Engine;
import dev.tickswap.core.engine.TimerAccess;
import org.jspecify.annotations.Nullable;

/** Searches over a {@link TimerStore}'s engine and the others that hold some of its timers. */
public final class SeveralEngines {
    private SeveralEngines() {}

    /** The earliest of all timers, or null if a wheel may have it in a bucket. */
    static <T> @Nullable T earliestHead(TimerAccess<T> access, Engine<T> engine, Engine<T>[] others) {
        T earliest = engine.peek();
        for (Engine<T> other : others) {
            earliest = earlier(access, earliest, other.peek());
        }
        for (int index = -1; earliest != null && index < others.length; index++) {
            Engine<T> each = index < 0 ? engine : others[index];
            if (each.size() > 0 && each.peek() == null) {
                long gap = access.deadline(earliest) - each.earliestPossible();
                // A delay of 292 years, measured from a time that has passed, overflows to a huge negative gap.
                earliest = gap < 0 && gap > Long.MIN_VALUE / 2 ? earliest : null;
            }
        }
        return earliest;
    }

    /** The earliest of all timers, by reading every cell if need be. It allocates nothing. */
    static <T> @Nullable T earliestCell(TimerAccess<T> access, Engine<T> engine, Engine<T>[] others) {
        T earliest = null;
        for (int index = -1; index < others.length; index++) {
            Engine<T> each = index < 0 ? engine : others[index];
            T head = each.peek();
            earliest = earlier(access, earliest, head);
            for (int cell = head == null ? each.cells() - 1 : -1; cell >= 0; cell--) {
                earliest = earlier(access, earliest, each.cell(cell));
            }
        }
        return earliest;
    }

    static <T> @Nullable Engine<T> holderOf(T timer, Engine<T>[] engines) {
        for (Engine<T> each : engines) {
            if (each.contains(timer)) {
                return each;
            }
        }
        return null;
    }

    /** Removes a timer that one of the searches has just given. */
    static <T> void remove(T timer, Engine<T> engine, Engine<T>[] others) {
        for (int index = -1; index < others.length; index++) {
            Engine<T> each = index < 0 ? engine : others[index];
            if (each.peek() == timer) {
                each.removeFirst();
                return;
            } else if (each.remove(timer)) {
                return;
            }
        }
        // Another queue has overwritten its position. The rebuild that follows sets that right.
        throw new IllegalStateException("a timer is not at its position");
    }

    /** Adds the timers of damaged engines to a new one, once each, and returns how many there are. */
    static <T> int salvage(
            Engine<T> whole, @Nullable T without, @Nullable T with, Engine<T> engine, Engine<T>[] others) {
        for (int index = -1; index < others.length; index++) {
            Engine<T> each = index < 0 ? engine : others[index];
            for (int cell = 0; cell < each.cells(); cell++) {
                T timer = each.cell(cell);
                if (timer != null && timer != without && !whole.contains(timer)) {
                    whole.add(timer);
                }
            }
        }
        if (with != null && !whole.contains(with)) {
            whole.add(with);
        }
        return whole.size();
    }

    private static <T> @Nullable T earlier(TimerAccess<T> access, @Nullable T one, @Nullable T other) {
        return one == null || (other != null && access.precedes(other, one)) ? other : one;
    }
}
