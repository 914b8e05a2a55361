package dev.tickswap.agent.install;

import dev.tickswap.agent.internals.AgentThreads;
import dev.tickswap.agent.internals.HeapRoom;
import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.internals.RecordCaches;
import dev.tickswap.agent.internals.Undo;
import dev.tickswap.agent.probe.Cells;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.scheduler.AllSchedulers;
import dev.tickswap.agent.weave.Weaver;
import dev.tickswap.core.config.OptionException;
import java.util.List;

/*
 * Takes the agent out of the JVM. Only the first step can be refused, and the others can be run again if one is cut short.
 *
 * The order keeps every moment safe. The hooks must go on until each scheduler is on the JDK's queue and has no state of
 * ours; after that they do nothing that the JDK's code would not, so it does not matter which thread sees which version of a
 * class. Threads are woken last, so that they come back into restored code.
 */
final class Detach {
    private static final long THREADS_MILLIS = 2_000;

    private Detach() {}

    /** The first step. Returns a sentence for the command. */
    static String handBack() {
        HeapRoom.require("the detach", AllSchedulers.bytesToHandBack());
        AllSchedulers.HandedBack moved = AllSchedulers.handBack();
        if (moved == null) {
            throw new OptionException(
                    "its heap is too full to move every task back to the JDK's queue, so the agent stays; some schedulers may have been moved");
        }
        return moved.schedulers() == 0
                ? "Every scheduler was on the JDK's queue already."
                : "Moved back to the JDK's queue: " + counted(moved.schedulers(), "scheduler") + " with "
                        + counted(moved.tasks(), "task") + ".";
    }

    /** Call it once the recordings have ended. Returns a sentence for each thing that stays. */
    static List<String> takeOut() {
        SchedulerRegistry.stopUsing();
        Undo.all();
        Runnable restartWaits = AllSchedulers.unhook();
        List<String> stillWoven = Weaver.restoreAll();
        restartWaits.run();
        Cells.close();
        awaitOurThreads();
        RecordCaches.clear();
        return stillWoven.isEmpty()
                ? List.of()
                : List.of("The JVM would not restore " + String.join(", ", stillWoven)
                        + ". The calls that stay there do nothing.");
    }

    /** The last step. The next load of an agent's jar starts afresh. */
    static void releaseLoader() {
        try {
            ((AutoCloseable) Detach.class.getClassLoader()).close();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    /** They end by themselves once nothing records. This one ends when it has sent its reply. */
    private static void awaitOurThreads() {
        for (Thread thread : LiveThreads.all()) {
            try {
                if (thread != Thread.currentThread() && AgentThreads.isOurs(thread)) {
                    thread.join(THREADS_MILLIS);
                }
            } catch (InterruptedException e) {
                // The application has interrupted every thread. This one ends all the same.
            }
        }
    }

    private static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
