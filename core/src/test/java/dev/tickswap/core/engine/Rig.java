package dev.tickswap.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** An engine beside a sorted set that says what it must do, on a clock that the test moves. */
final class Rig extends Entry.Access implements CascadeListener {
    final Engine<Entry> engine;
    final List<Entry> pending = new ArrayList<>();
    final List<Integer> batches = new ArrayList<>();
    long now;

    private final TreeSet<Entry> model = new TreeSet<>((one, other) -> one.deadline != other.deadline
            ? Long.signum(one.deadline - other.deadline)
            : Long.compare(one.sequence, other.sequence));
    private long nextSequence;

    Rig(EngineKind kind, long tick, List<Integer> slots, long start) {
        this(kind, tick, slots, start, TimeUnit.NANOSECONDS);
    }

    Rig(EngineKind kind, long tick, List<Integer> slots, long start, TimeUnit unit) {
        now = start;
        var shape = new Geometry(tick, kind == EngineKind.HASHED_WHEEL ? slots.subList(0, 1) : slots);
        engine = kind == EngineKind.JDK
                ? new BinaryHeapEngine<>(this, new Entry[2], 1, 0)
                : kind.create(this, this, shape, unit, start);
    }

    Rig(EngineKind kind) {
        this(kind, 1_000_000, kind.defaultSlots(), 0);
    }

    Entry add(long delay) {
        var entry = new Entry();
        entry.sequence = nextSequence++;
        return requeue(entry, delay);
    }

    Entry requeue(Entry entry, long delay) {
        entry.deadline = now + delay;
        long wake = engine.add(entry);
        if (entry.deadline - wake < 0 && delay < Long.MAX_VALUE / 2) {
            throw new AssertionError("asks for a worker at " + wake + ", after the deadline of " + entry);
        }
        model.add(entry);
        entry.pendingIndex = pending.size();
        pending.add(entry);
        return entry;
    }

    void remove(Entry entry) {
        assertThat(engine.contains(entry)).isTrue();
        assertThat(engine.remove(entry)).isTrue();
        forget(entry);
        assertThat(engine.remove(entry)).isFalse();
    }

    /** Does what a worker would until it has a timer or would sleep, and checks either outcome. */
    Entry poll() {
        Entry polled = pollDue();
        while (polled == null && engine.cascade(now)) {
            polled = pollDue();
        }
        Entry due = model.isEmpty() || model.first().deadline - now > 0 ? null : model.first();
        assertThat(polled).isSameAs(due);
        if (polled != null) {
            forget(polled);
        } else if (model.isEmpty()) {
            assertThat(engine.idleTime(now)).isEqualTo(Long.MAX_VALUE);
        } else {
            assertThat(engine.idleTime(now)).isBetween(1L, model.first().deadline - now);
        }
        return polled;
    }

    Entry pollDue() {
        Entry due = engine.peekDue(now);
        if (due != null) {
            engine.removeFirst();
        }
        return due;
    }

    /** Sleeps and fires as a worker would until nothing is left, and returns how often it woke. */
    int runDry() {
        int wakeUps = 0;
        while (!model.isEmpty()) {
            if (poll() == null) {
                now += engine.idleTime(now);
                wakeUps++;
            }
        }
        return wakeUps;
    }

    void checkPeek() {
        while (engine.settle()) {
            assertThat(engine.size()).isEqualTo(model.size());
        }
        assertThat(engine.peek()).isSameAs(model.isEmpty() ? null : model.first());
    }

    void checkContents() {
        var seen = new Entry[model.size()];
        assertThat(engine.copyTo(seen, 0)).isEqualTo(seen.length);
        Arrays.sort(seen, model.comparator());
        assertThat(List.of(seen)).isEqualTo(List.copyOf(model));
        assertThat(IntStream.range(0, engine.cells())
                        .mapToObj(engine::cell)
                        .filter(Objects::nonNull)
                        .sorted(model.comparator())
                        .toList())
                .isEqualTo(List.of(seen));
        int[] levels = engine.timersPerLevel();
        if (levels.length > 0) {
            assertThat(Arrays.stream(levels).sum()).isEqualTo(model.size());
        }
    }

    void removeIf(Predicate<Entry> test) {
        List<Entry> picked = pending.stream().filter(test).toList();
        assertThat(engine.removeIf(test)).isEqualTo(picked.size());
        picked.forEach(this::forget);
    }

    void removeLast() {
        Entry last = engine.last();
        assertThat(model.contains(last)).isTrue();
        engine.removeLast();
        forget(last);
    }

    private void forget(Entry entry) {
        assertThat(engine.contains(entry)).isFalse();
        model.remove(entry);
        Entry last = pending.remove(pending.size() - 1);
        if (last != entry) {
            last.pendingIndex = entry.pendingIndex;
            pending.set(last.pendingIndex, last);
        }
    }

    @Override
    public void cascaded(int level, int moved) {
        batches.add(moved);
    }
}
