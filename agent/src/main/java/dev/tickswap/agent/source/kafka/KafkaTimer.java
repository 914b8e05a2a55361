package dev.tickswap.agent.source.kafka;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.probe.CascadeRecorder;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.agent.source.library.LibraryScheduler;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** One {@code SystemTimer}. A cascade is the flush of a bucket that puts timers back into the wheel, at a finer level. */
final class KafkaTimer extends LibraryScheduler {
    private static final LibraryField EXECUTOR = LibraryField.ofObject("taskExecutor");
    private static final LibraryField FINEST = LibraryField.ofObject("timingWheel");
    private static final LibraryField COARSER = LibraryField.ofObject("overflowWheel");
    private static final LibraryField TICK = LibraryField.ofLong("tickMs");
    private static final LibraryField BUCKETS = LibraryField.ofObject("buckets");
    private static final LibraryField ROOT = LibraryField.ofObject("root");
    private static final LibraryField CAPTURED = LibraryField.ofObject("arg$1");
    /** How many timers of each bucket {@link #overdueNanos} looks at. The first ones are the oldest. */
    private static final int OLDEST = 8;

    private volatile @Nullable WeakReference<Object> finest;

    // Kafka's write lock guards these three. A thread without it may read the id, and can never find its own there.
    private final CascadeRecorder cascades;
    private long flushingThreadId;
    private int moved;

    KafkaTimer(Object counter, SchedulerProbe probe) {
        super(counter, probe);
        cascades = new CascadeRecorder(probe);
    }

    /** The name that a timer was given. Kafka keeps it only in the lambda that makes the executor's thread. */
    static @Nullable String nameOf(Object timer) {
        return EXECUTOR.read(timer) instanceof ThreadPoolExecutor executor
                        && CAPTURED.isIn(executor.getThreadFactory())
                        && CAPTURED.readOrNull(executor.getThreadFactory()) instanceof String name
                ? name
                : null;
    }

    boolean isDescribed() {
        return finest != null;
    }

    void describe(Object timer, @Nullable String name) {
        Object wheel = FINEST.read(timer);
        if (name != null) {
            probe().name(name);
        }
        use().describeWheel(TimeUnit.MILLISECONDS.toNanos(TICK.readLong(wheel)), List.of(bucketsOf(wheel).length));
        finest = new WeakReference<>(wheel);
    }

    void startFlush() {
        flushingThreadId = Fields.threadId();
        moved = 0;
        cascades.cascading();
    }

    /** Whether the calling thread is. */
    boolean isFlushing() {
        return flushingThreadId == Fields.threadId();
    }

    void countMoved(int timers) {
        moved += timers;
    }

    void endFlush(Object bucket) {
        flushingThreadId = 0;
        if (moved > 0) {
            cascades.cascaded(isRecording() ? levelOf(bucket) : 0, moved);
            use();
            cascades.write();
        }
    }

    @Override
    public int depth() {
        return subject() instanceof AtomicInteger counter ? Math.max(0, counter.get()) : 0;
    }

    @Override
    public void forEachPending(int limit, PendingVisitor visitor) {
        int depth = depth();
        int stride = stride(depth, limit);
        long nowNanos = System.nanoTime();
        walk(depth, (entry, index) -> {
            if (index % stride == 0 && index / stride < limit) {
                visitor.visit(Entries.id(entry), Entries.work(entry), 0, Entries.dueInNanos(entry, nowNanos), false);
            }
        });
    }

    /** Of the timers that are still in the wheel, as when nothing advances its clock. */
    @Override
    public long overdueNanos() {
        long nowNanos = System.nanoTime();
        long[] overdue = {0};
        walk(OLDEST, (entry, index) -> overdue[0] = Math.max(overdue[0], -Entries.dueInNanos(entry, nowNanos)));
        return overdue[0];
    }

    private void walk(int mostPerBucket, ObjIntConsumer<Object> visitor) {
        int index = 0;
        for (Object[] level : levels()) {
            for (Object bucket : level) {
                Object entry = Entries.next(ROOT.read(bucket));
                for (int seen = 0; entry != null && seen < mostPerBucket; seen++) {
                    visitor.accept(entry, index++);
                    entry = Entries.next(entry);
                }
            }
        }
    }

    private int levelOf(Object bucket) {
        List<Object[]> levels = levels();
        for (int level = 0; level < levels.size(); level++) {
            for (Object each : levels.get(level)) {
                if (each == bucket) {
                    return level;
                }
            }
        }
        // In the moment after an attach, before the wheel is known. Only a level above the finest moves timers.
        return 1;
    }

    /** The buckets of each level, from the finest. */
    private List<Object[]> levels() {
        List<Object[]> levels = new ArrayList<>();
        WeakReference<Object> known = finest;
        for (Object wheel = known == null ? null : known.get(); wheel != null; wheel = COARSER.readOrNull(wheel)) {
            levels.add(bucketsOf(wheel));
        }
        return levels;
    }

    private static Object[] bucketsOf(Object wheel) {
        return (Object[]) BUCKETS.read(wheel);
    }
}
