package dev.tickswap.analyzer.replay;

import dev.tickswap.agent.engine.Engine;
import dev.tickswap.agent.engine.TimerAccess;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The structure of the JDK's two queues: a binary heap of references, in which every comparison reads two timers.
 * The real ones read the real clock and take their locks, so they cannot be played or timed like an engine.
 */
final class JdkQueueModel implements Engine<ReplayTimer> {
    /** The children of {@code n} are {@code 2n} and {@code 2n + 1}; cell 0 is not used. */
    private ReplayTimer[] cells = new ReplayTimer[16];

    private int size;

    @Override
    public long add(ReplayTimer timer) {
        if (++size == cells.length) {
            cells = Arrays.copyOf(cells, size * 2);
        }
        put(raise(size, timer), timer);
        return timer.deadline;
    }

    @Override
    public boolean remove(ReplayTimer timer) {
        if (!contains(timer)) {
            return false;
        }
        ReplayTimer filler = cells[size--];
        if (filler != timer) {
            int sunk = lower(timer.position, filler);
            put(sunk == timer.position ? raise(sunk, filler) : sunk, filler);
        }
        timer.position = TimerAccess.NOT_QUEUED;
        return true;
    }

    @Override
    public boolean contains(ReplayTimer timer) {
        return timer.position > 0 && timer.position <= size && cells[timer.position] == timer;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable ReplayTimer pollDue(long now) {
        if (idleTime(now) > 0) {
            return null;
        }
        ReplayTimer first = cells[1];
        remove(first);
        return first;
    }

    @Override
    public long idleTime(long now) {
        return size == 0 ? Long.MAX_VALUE : cells[1].deadline - now;
    }

    @Override
    public @Nullable ReplayTimer peek() {
        return size == 0 ? null : cells[1];
    }

    @Override
    public void forEach(Consumer<? super ReplayTimer> action) {
        Arrays.stream(cells, 1, size + 1).forEach(action);
    }

    @Override
    public void clear() {
        size = 0;
    }

    /** Moves a hole up to where the timer belongs. */
    private int raise(int start, ReplayTimer timer) {
        int hole = start;
        for (; hole > 1 && precedes(timer, cells[hole / 2]); hole /= 2) {
            put(hole, cells[hole / 2]);
        }
        return hole;
    }

    /** Moves a hole down to where the timer belongs. */
    private int lower(int start, ReplayTimer timer) {
        int hole = start;
        while (2 * hole <= size) {
            int left = 2 * hole;
            int earlier = left < size && precedes(cells[left + 1], cells[left]) ? left + 1 : left;
            if (precedes(timer, cells[earlier])) {
                break;
            }
            put(hole, cells[earlier]);
            hole = earlier;
        }
        return hole;
    }

    private void put(int cell, ReplayTimer timer) {
        cells[cell] = timer;
        timer.position = cell;
    }

    private static boolean precedes(ReplayTimer one, ReplayTimer other) {
        return one.deadline != other.deadline ? one.deadline < other.deadline : one.sequence < other.sequence;
    }
}
