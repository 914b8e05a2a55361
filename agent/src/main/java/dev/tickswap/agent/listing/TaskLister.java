package dev.tickswap.agent.listing;

import dev.tickswap.agent.internals.HeapRoom;
import dev.tickswap.agent.internals.Members;
import dev.tickswap.agent.probe.FailureLog;
import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.probe.StoppedTimers;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.unseen.UnseenScan;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Event.Failure;
import dev.tickswap.core.protocol.TaskList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists every scheduler's tasks, the tasks that have died, and what neither list can have. */
public final class TaskLister {
    /** Bounds the reply, which is built in the application's heap. */
    private static final int MAX_ROWS = 20_000;

    private static final long BYTES_PER_ROW = 1_000;

    private TaskLister() {}

    /** {@code installed} is passed on. {@code attached} says that the application is older than the agent. */
    public static TaskList list(SchedulerRegistry registry, boolean installed, boolean attached) {
        List<SchedulerProbe> live = new ArrayList<>(registry.sweep());
        live.sort(Comparator.comparingLong(SchedulerProbe::id));
        HeapRoom.require("listing the tasks", 2 * BYTES_PER_ROW * Math.min(live.size(), MAX_ROWS));
        Map<Long, List<Failure>> failures = FailureLog.entries().stream()
                .map(FailureLog.Entry::last)
                .collect(Collectors.groupingBy(Failure::schedulerId));
        List<String> notes = new ArrayList<>();
        List<TaskList.Scheduler> schedulers = new ArrayList<>();
        long atMillis = System.currentTimeMillis();
        long waitUntilNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
        int rows = 0;
        for (int index = 0; index < live.size(); index++) {
            SchedulerProbe probe = live.get(index);
            SchedulerGauge gauge = probe.gauge();
            if (rows >= MAX_ROWS) {
                notes.add("The list ends at " + MAX_ROWS + " rows, and lacks the " + (live.size() - index)
                        + " newest schedulers.");
                break;
            } else if (gauge != null) {
                gauge.noteStoppedTimers();
                TaskList.Scheduler scheduler =
                        TaskGroups.of(probe, gauge, failures.getOrDefault(probe.id(), List.of()), waitUntilNanos);
                schedulers.add(scheduler);
                rows += 1 + scheduler.tasks().size();
            }
        }
        if (attached) {
            notes.add(
                    "The agent was loaded after the start. Earlier runs and deaths left no trace, and an older scheduler"
                            + " without a thread of its own is found when it is next used.");
        }
        UnseenScan scan = new UnseenScan();
        scan.lookAtClasses(Members.instrumentation().getAllLoadedClasses());
        scan.lookAtThreads();
        Unseen.all().forEach((facility, evidence) -> notes.add("Not listed: " + facility + "; " + evidence + "."));
        return new TaskList(atMillis, installed, schedulers, dead(registry, notes), notes);
    }

    private static List<TaskList.Dead> dead(SchedulerRegistry registry, List<String> notes) {
        SchedulerRegistry.Memory memory = registry.memory();
        Map<Long, String> names = new HashMap<>();
        Stream.concat(registry.live().stream(), memory.ended().stream())
                .forEach(probe -> names.put(probe.id(), probe.name()));
        List<TaskList.Dead> dead = new ArrayList<>();
        for (Failure death : memory.deaths()) {
            dead.add(new TaskList.Dead(
                    death.schedulerId(),
                    names.getOrDefault(death.schedulerId(), Event.UNKNOWN),
                    death.task(),
                    death.failedEpochMillis(),
                    "threw " + death.rootCause() + (death.timerDied() ? ", which ended its Timer" : "")));
        }
        if (dead.size() >= SchedulerRegistry.REMEMBERED) {
            notes.add("Only the last " + dead.size() + " deaths are kept.");
        }
        long nowNanos = System.nanoTime();
        for (StoppedTimers.Stop stop : StoppedTimers.current(nowNanos)) {
            dead.add(new TaskList.Dead(
                    stop.schedulerId(),
                    names.getOrDefault(stop.schedulerId(), Event.UNKNOWN),
                    stop.task(),
                    System.currentTimeMillis() - TimeUnit.NANOSECONDS.toMillis(nowNanos - stop.sinceNanos()),
                    "stopped (" + stop.reason() + ")" + (stop.rootCause() == null ? "" : " by " + stop.rootCause())));
        }
        return dead;
    }
}
