package dev.tickswap.agent.source.kafka;

import static dev.tickswap.agent.source.library.LibraryScheduler.NO_ID;
import static dev.tickswap.agent.source.library.LibraryScheduler.isRecording;

import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.agent.source.library.LibraryScheduler;
import dev.tickswap.core.config.SchedulerKind;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/*
 * What Kafka's SystemTimer calls. A bucket does not know its timer, but they share one counter, so the counter is the key.
 *
 * Kafka's cancel does not say whether it took, and most calls come after the task has run. So we count what becomes of
 * each entry, which is exactly one of three things: it is handed to the executor; it is taken from its bucket by anything
 * but the bucket's own flush; or it is found cancelled between two buckets. The last two are cancels.
 */
public final class KafkaHooks {
    private static final WeakIdentityMap<KafkaTimer> TIMERS = new WeakIdentityMap<>();

    private KafkaHooks() {}

    public static void created(Object timer, AtomicInteger counter, String name) {
        SchedulerProbe probe = LibraryScheduler.probeForNew(SchedulerKind.KAFKA, timer);
        TIMERS.putIfAbsent(counter, new KafkaTimer(counter, probe)).describe(timer, name);
    }

    public static void advancing(Object timer, AtomicInteger counter) {
        KafkaTimer known = timerOf(counter);
        if (!known.isDescribed()) {
            known.describe(timer, KafkaTimer.nameOf(timer));
        }
    }

    public static void placed(@Nullable Throwable thrown, AtomicInteger counter, Object entry) {
        KafkaTimer timer = timerOf(counter);
        if (timer.isFlushing()) {
            timer.countMoved(1);
        } else if (thrown == null) {
            SchedulerProbe probe = timer.use();
            probe.countAdd();
            probe.notePeak(counter.get());
            if (isRecording()) {
                long delayNanos = TimeUnit.MILLISECONDS.toNanos(Entries.delayMillis(entry));
                probe.recordAdd(Entries.id(entry), Entries.work(entry), delayNanos, 0);
            }
        } else if (thrown instanceof RejectedExecutionException) {
            timer.reject(Entries.work(entry));
        }
    }

    /** The wheel has not taken the entry, which is either cancelled or due. */
    public static void left(boolean cancelled, AtomicInteger counter, Object entry) {
        KafkaTimer timer = timerOf(counter);
        if (timer.isFlushing()) {
            timer.countMoved(-1);
        }
        if (cancelled) {
            cancel(timer, entry);
        }
    }

    /** Returns what the executor is to run in the task's place. */
    public static Runnable submitting(Runnable work, AtomicInteger counter, Object entry) {
        return new TimedRun(timerOf(counter), work, entry);
    }

    public static void removed(AtomicInteger counter, Object entry) {
        KafkaTimer timer = timerOf(counter);
        if (!timer.isFlushing()) {
            cancel(timer, entry);
        }
    }

    public static void flushStarts(AtomicInteger counter) {
        timerOf(counter).startFlush();
    }

    public static void flushEnds(AtomicInteger counter, Object bucket) {
        timerOf(counter).endFlush(bucket);
    }

    public static void closing(AtomicInteger counter) {
        timerOf(counter).stopping();
    }

    public static void closed(AtomicInteger counter) {
        timerOf(counter).end();
    }

    private static void cancel(KafkaTimer timer, Object entry) {
        if (isRecording()) {
            timer.cancelled(Entries.id(entry), Entries.work(entry));
        } else {
            timer.cancelled(NO_ID, null);
        }
    }

    private static KafkaTimer timerOf(Object counter) {
        KafkaTimer known = TIMERS.get(counter);
        return known != null
                ? known
                : TIMERS.putIfAbsent(
                        counter, new KafkaTimer(counter, LibraryScheduler.probeForOld(SchedulerKind.KAFKA)));
    }
}
