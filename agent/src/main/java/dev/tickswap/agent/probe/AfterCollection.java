package dev.tickswap.agent.probe;

import static dev.tickswap.agent.internals.Fields.UNSAFE;

import dev.tickswap.agent.internals.Members;
import dev.tickswap.agent.internals.Privileged;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Sweeps a large table of weak references after garbage collections, so that it shrinks even if nothing is ever added to it
 * again. The sweep runs on the JDK's own cleaner thread, since a quiet agent has no thread.
 */
abstract class AfterCollection implements Runnable {
    private static volatile @Nullable Cleaner cleaner;

    private volatile boolean requested;

    /** Returns whether the table is still so large that the next collection should be followed by a sweep too. */
    abstract boolean sweep();

    /** Asks for a sweep after the next collection. */
    final void request() {
        if (!requested) {
            Object garbage = new Object();
            try {
                cleaner().register(garbage, this);
                requested = true;
            } finally {
                Reference.reachabilityFence(garbage);
            }
        }
    }

    @Override
    public final void run() {
        requested = false;
        if (!Cells.areClosed() && sweep()) {
            request();
        }
    }

    private static Cleaner cleaner() {
        Cleaner common = cleaner;
        if (common == null) {
            common = Privileged.get(AfterCollection::commonCleaner);
            cleaner = common;
        }
        return common;
    }

    private static Cleaner commonCleaner() {
        try {
            Class<?> factory = Members.type("jdk.internal.ref.CleanerFactory");
            UNSAFE.ensureClassInitialized(factory);
            Field common = factory.getDeclaredField("commonCleaner");
            return (Cleaner) UNSAFE.getReference(UNSAFE.staticFieldBase(common), UNSAFE.staticFieldOffset(common));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JDK has no common cleaner", e);
        }
    }
}
