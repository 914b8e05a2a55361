package dev.tickswap.agent.source.quartz;

import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.agent.source.library.LibraryMethod;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads Quartz's triggers and jobs, through the getters that Quartz itself calls on them. */
@SuppressWarnings("JavaUtilDate") // Quartz's times are Dates.
final class Triggers {
    private static final LibraryMethod KEY = new LibraryMethod("getKey");
    private static final LibraryMethod JOB_KEY = new LibraryMethod("getJobKey");
    private static final LibraryMethod NEXT_RUN = new LibraryMethod("getNextFireTime");
    private static final LibraryMethod RUN_AFTER = new LibraryMethod("getFireTimeAfter", Date.class);
    private static final LibraryMethod JOB_CLASS = new LibraryMethod("getJobClass");
    private static final LibraryField GROUP = LibraryField.ofObject("group");
    private static final LibraryField NAME = LibraryField.ofObject("name");
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    /** As many as a number in JSON can be trusted with. */
    private static final int ID_BITS = 53;

    private Triggers() {}

    /** Quartz copies a trigger at every turn, so the id comes from its key and not from its identity. */
    static long id(Object trigger) {
        return idOfKey(KEY.call(trigger));
    }

    static long idOfKey(Object key) {
        String text = textOf(key);
        long hash = 0;
        for (int i = 0; i < text.length(); i++) {
            hash = (Long.rotateLeft(hash, Integer.SIZE) ^ text.charAt(i)) * GOLDEN_RATIO;
        }
        return hash >>> (Long.SIZE - ID_BITS);
    }

    /** As {@code group.name}. */
    static String textOf(Object key) {
        return GROUP.read(key) + "." + NAME.read(key);
    }

    static Object jobKey(Object trigger) {
        return JOB_KEY.call(trigger);
    }

    static Object jobClass(Object job) {
        return JOB_CLASS.call(job);
    }

    /** Null after its last. */
    static @Nullable Date nextRun(Object trigger) {
        return (Date) NEXT_RUN.callOrNull(trigger);
    }

    static boolean isDue(Object trigger) {
        Date next = nextRun(trigger);
        return next != null && dueInNanos(next) < 0;
    }

    /** The time from one run to the next, which for a cron trigger can differ each time; 0 after the last. */
    static long periodNanos(Object trigger, Date run) {
        return nanosBetween(run, (Date) RUN_AFTER.callOrNull(trigger, run));
    }

    static long nanosBetween(Date run, @Nullable Date following) {
        return following == null ? 0 : TimeUnit.MILLISECONDS.toNanos(Math.max(0, following.getTime() - run.getTime()));
    }

    /** Negative once it is due. */
    static long dueInNanos(Date run) {
        Instant now = Instant.now();
        return TimeUnit.MICROSECONDS.toNanos(TimeUnit.MILLISECONDS.toMicros(run.getTime())
                - TimeUnit.SECONDS.toMicros(now.getEpochSecond())
                - TimeUnit.NANOSECONDS.toMicros(now.getNano()));
    }
}
