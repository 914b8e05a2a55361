package dev.tickswap.analyzer.agentless;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The schedulers' threads, and which of them share a pool.
 *
 * <p>A pool's threads all park on one object, whose address is in their events and in thread dumps. Names would not
 * do: {@code parallel-1} and {@code parallel-2} may be two pools. They decide only for a thread that is never seen to wait.
 */
final class Workers {
    /** Past this number, threads that have ended make room. */
    static final int MAX = 20_000;

    private static final String JFR_TIMER = "JFR Recording Scheduler";

    private final Settings settings;
    private final Map<Long, Worker> byId = new LinkedHashMap<>();
    private final Map<Worker, Long> addresses = new HashMap<>();
    private final Map<Long, Worker> byAddress = new HashMap<>();
    /** The threads that are known to share a pool have the same list. */
    private final Map<Worker, List<Worker>> pools = new HashMap<>();

    private boolean overflowed;

    Workers(Settings settings) {
        this.settings = settings;
    }

    void add(ThreadEvent.Name thread, String kind) {
        if (!kind.isEmpty() && !thread.text().equals(JFR_TIMER) && !byId.containsKey(thread.id())) {
            if (byId.size() < MAX) {
                byId.put(thread.id(), new Worker(thread.text(), kind, settings));
            } else {
                overflowed = true;
            }
        }
    }

    @Nullable
    Worker get(ThreadEvent.Name thread) {
        return byId.get(thread.id());
    }

    List<Worker> all() {
        return List.copyOf(byId.values());
    }

    boolean overflowed() {
        return overflowed;
    }

    /** The collector moves objects and reuses their addresses, so only the latest counts, and the names must fit. */
    void waitsAt(Worker worker, long address) {
        if (address == 0) {
            return;
        }
        Long before = addresses.put(worker, address);
        if (before != null && before != address) {
            byAddress.remove(before, worker);
        }
        Worker other = byAddress.put(address, worker);
        List<Worker> own = pools.computeIfAbsent(worker, alone -> new ArrayList<>(List.of(alone)));
        List<Worker> joined =
                other == null || !other.isAlive() || !couldSharePool(worker.name, other.name) ? null : pools.get(other);
        if (joined != null && !joined.get(0).equals(own.get(0))) {
            joined.addAll(own);
            own.forEach(member -> pools.put(member, joined));
        }
    }

    private static boolean couldSharePool(String thread, String other) {
        return stem(thread).equals(thread)
                ? family(thread).equals(family(other))
                : stem(thread).equals(stem(other));
    }

    /** The threads of each scheduler. */
    List<List<Worker>> bySchedulers() {
        List<List<Worker>> all = new ArrayList<>();
        Map<String, List<Worker>> byStem = new LinkedHashMap<>();
        for (Worker worker : byId.values()) {
            if (worker.kind.equals(Stack.TIMER)) {
                all.add(List.of(worker));
            } else {
                byStem.computeIfAbsent(stem(worker.name), stem -> new ArrayList<>())
                        .add(worker);
            }
        }
        Map<Worker, List<Worker>> byLeader = new LinkedHashMap<>();
        for (List<Worker> alike : byStem.values()) {
            List<Worker> leaders = alike.stream()
                    .filter(pools::containsKey)
                    .map(this::leader)
                    .distinct()
                    .toList();
            for (Worker worker : alike) {
                Worker leader = pools.containsKey(worker) || leaders.size() > 1
                        ? leader(worker)
                        : leaders.isEmpty() ? alike.get(0) : leaders.get(0);
                byLeader.computeIfAbsent(leader, first -> new ArrayList<>()).add(worker);
            }
        }
        all.addAll(byLeader.values());
        return all;
    }

    private Worker leader(Worker worker) {
        return pools.getOrDefault(worker, List.of(worker)).get(0);
    }

    /** If room is short, removes and returns the threads of the schedulers that have ended and were never held. */
    List<List<Worker>> makeRoom() {
        if (byId.size() < MAX / 2) {
            return List.of();
        }
        List<List<Worker>> ended = bySchedulers().stream()
                .filter(pool -> pool.stream()
                        .allMatch(worker -> !worker.isAlive()
                                && worker.pendingHolds() == 0
                                && worker.settled.byTime().isEmpty()))
                .toList();
        Set<Worker> gone = ended.stream().flatMap(List::stream).collect(Collectors.toSet());
        byId.values().removeAll(gone);
        byAddress.values().removeAll(gone);
        addresses.keySet().removeAll(gone);
        pools.keySet().removeAll(gone);
        return ended;
    }

    /** A pool's name, from one of its threads': {@code pool-3} of {@code pool-3-thread-1}. */
    static String stem(String thread) {
        String stem = thread.replaceFirst("(-thread)?[-_ #]*\\d+$", "");
        return stem.isEmpty() ? thread : stem;
    }

    /** What the names of the threads from one factory have in common. */
    static String family(String thread) {
        return thread.replaceAll("\\d+", "N");
    }
}
