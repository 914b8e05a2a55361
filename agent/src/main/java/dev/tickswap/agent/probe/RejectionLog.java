package dev.tickswap.agent.probe;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the schedulers have refused. It keeps the {@value #KEPT} that did so last, however long ago they ended. */
public final class RejectionLog {
    private static final int KEPT = 256;
    private static final Map<Long, Entry> ENTRIES = new ConcurrentHashMap<>();

    private RejectionLog() {}

    /** One scheduler's rejections. */
    public static final class Entry {
        private final SchedulerProbe probe;
        private final AtomicLong count = new AtomicLong();
        private final AtomicLong fromOutside = new AtomicLong();
        private volatile String task = TaskName.UNKNOWN.text();
        private volatile String site = Site.UNKNOWN.text();
        private volatile long lastNanos = System.nanoTime();

        private Entry(SchedulerProbe probe) {
            this.probe = probe;
        }

        public SchedulerProbe probe() {
            return probe;
        }

        public long count() {
            return count.get();
        }

        /** Those that did not come from the scheduler's own threads, as a task that schedules itself again does. */
        public long fromOutside() {
            return fromOutside.get();
        }

        /** The first task that was refused from outside; failing that, the first of all. */
        public String task() {
            return task;
        }

        /** Where {@link #task} was being scheduled. */
        public String site() {
            return site;
        }

        public long lastNanos() {
            return lastNanos;
        }
    }

    public static Collection<Entry> entries() {
        return ENTRIES.values();
    }

    static void note(SchedulerProbe probe, @Nullable Object work) {
        Entry entry = entryOf(probe);
        entry.lastNanos = System.nanoTime();
        boolean first = entry.count.incrementAndGet() == 1;
        boolean firstFromOutside = !isWorker(probe) && entry.fromOutside.incrementAndGet() == 1;
        if (first || firstFromOutside) {
            entry.task = TaskNames.of(work).text();
            entry.site = CallSites.caller().text();
        }
    }

    private static Entry entryOf(SchedulerProbe probe) {
        Entry known = ENTRIES.get(probe.id());
        if (known != null) {
            return known;
        }
        Entry fresh = new Entry(probe);
        if (ENTRIES.size() >= KEPT) {
            Entry oldest = fresh;
            for (Entry entry : ENTRIES.values()) {
                oldest = entry.lastNanos - oldest.lastNanos < 0 ? entry : oldest;
            }
            ENTRIES.remove(oldest.probe.id());
        }
        known = ENTRIES.putIfAbsent(probe.id(), fresh);
        return known == null ? fresh : known;
    }

    /** Whether the calling thread is one of the scheduler's own, or runs a job that the scheduler has handed to it. */
    private static boolean isWorker(SchedulerProbe probe) {
        WorkerProbe running = CurrentRun.find();
        return (running != null && running.probe() == probe) || probe.workers().of(Thread.currentThread()) != null;
    }
}
