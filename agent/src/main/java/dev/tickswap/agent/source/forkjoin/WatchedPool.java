package dev.tickswap.agent.source.forkjoin;

import dev.tickswap.agent.internals.HeapRoom;
import dev.tickswap.agent.probe.Counter;
import dev.tickswap.agent.probe.EventSinks;
import dev.tickswap.agent.probe.Lifecycle;
import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.TaskNames;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.core.event.State;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/*
 * Counts one pool's delayed tasks.
 *
 * The pool's heap is a local variable of its delay thread, and no lock guards a task. So the depth is a count of our own,
 * of the tasks that are still to run, and a one-shot's status decides between a fire and a cancel: whichever changes it
 * first is counted. That also keeps out the cancel with which a CompletableFuture's timeout tidies up after firing.
 *
 * Reading the heap takes the delay thread's time, and it may be stuck. So only a list of all tasks does that, and a recording
 * goes by the tasks that the thread has not yet taken in, and by a sample of our own.
 */
final class WatchedPool implements SchedulerGauge {
    /** Of the incoming tasks, a list that the delay thread may be taking apart as we read. */
    private static final int MAX_INCOMING = 100_000;
    /** For the tasks that come while the heap is being asked for. */
    private static final int SPARE_CELLS = 16_384;

    private final WeakReference<ForkJoinPool> pool;
    private final SchedulerProbe probe;
    private final Runners runners;
    private final TaskSample sample = new TaskSample();
    private final Counter pending = new Counter();

    WatchedPool(ForkJoinPool pool, SchedulerProbe probe) {
        this.pool = new WeakReference<>(pool);
        this.probe = probe;
        this.runners = new Runners(probe);
        probe.name(DelayedTasks.name(pool));
        int older = DelayedTasks.restingSize(pool);
        if (older > 0) {
            pending.add(older);
        }
    }

    void open() {
        probe.open(this);
    }

    /** Gives the sample the periodic tasks that are older than the agent. */
    void adopt(List<@Nullable ForkJoinTask<?>> tasks) {
        Set<ForkJoinTask<?>> known = new HashSet<>(sample.waiting());
        for (ForkJoinTask<?> task : tasks) {
            if (task != null && DelayedTasks.period(task) != 0 && !known.contains(task)) {
                sample.offer(task);
            }
        }
    }

    void add(ForkJoinTask<?> task, ForkJoinPool owner, long delayNanos) {
        if (DelayedTasks.isShutdown(owner)) {
            probe.countRejection();
            Lifecycle.rejected(probe, DelayedTasks.work(task));
            return;
        }
        probe.countAdd();
        pending.add(1);
        probe.notePeak(count());
        long period = DelayedTasks.period(task);
        if (period != 0 || EventSinks.isOn()) {
            probe.recordAdd(DelayedTasks.id(task), workOf(task), delayNanos, period);
            sample.offer(task);
        }
    }

    /** Takes the status that the task had before it was cancelled. */
    void cancel(ForkJoinTask<?> task, ForkJoinPool owner, int status) {
        if ((status & DelayedTasks.STARTED) != 0) {
            return;
        }
        pending.add(-1);
        // What shutdownNow drops is no cancel, as in an executor.
        if (!DelayedTasks.isStopping(owner)) {
            probe.countCancel();
            boolean periodic = DelayedTasks.period(task) != 0;
            if (EventSinks.isOn() && probe.records(DelayedTasks.id(task), periodic)) {
                probe.recordCancel(DelayedTasks.id(task), DelayedTasks.work(task), periodic, false);
            }
        }
    }

    void relay(ForkJoinTask<?> task) {
        if (EventSinks.isOn()) {
            DelayedTasks.markRelayed(task, DelayedTasks.overdueNanos(task, System.nanoTime()));
        }
    }

    /** Returns false if a cancel has come first and has been counted. */
    boolean start(ForkJoinTask<?> task) {
        long period = DelayedTasks.period(task);
        if (period == 0) {
            int status = DelayedTasks.markStarted(task);
            if (status < 0) {
                return false;
            }
            if ((status & DelayedTasks.STARTED) == 0) {
                pending.add(-1);
            }
        }
        Runners.Runner runner = runners.idle();
        runner.task = task;
        boolean identified = period != 0 || EventSinks.isOn();
        if (runner.worker.begin(
                workOf(task), identified ? DelayedTasks.id(task) : DelayedTasks.roughId(task), period)) {
            long now = System.nanoTime();
            long skew = DelayedTasks.overdueNanos(task, now);
            runner.worker.time(now, skew, 0, 0);
            runner.worker.timeHandOff(DelayedTasks.sinceRelayNanos(task, skew));
        }
        return true;
    }

    void end(ForkJoinTask<?> task, ForkJoinPool owner, @Nullable Throwable thrown) {
        Runners.Runner runner = runners.running(task);
        if (runner == null) {
            return;
        }
        runner.task = null;
        WorkerProbe worker = runner.worker;
        // The result of a cancelled task is dropped, and its throwable is most likely the cancel's interrupt.
        if (thrown != null && !DelayedTasks.isDone(task) && !DelayedTasks.isStopping(owner)) {
            if (DelayedTasks.period(task) != 0) {
                pending.add(-1);
            }
            worker.fail(thrown, false);
        }
        worker.end();
    }

    void terminate() {
        probe.end(State.TERMINATED);
    }

    @Override
    public State state() {
        ForkJoinPool owner = pool.get();
        return owner == null ? State.COLLECTED : DelayedTasks.isShutdown(owner) ? State.SHUTDOWN : State.RUNNING;
    }

    @Override
    public int depth() {
        ForkJoinPool owner = pool.get();
        return owner == null || DelayedTasks.isStopping(owner) ? 0 : count();
    }

    @Override
    public boolean removeOnCancel() {
        return true;
    }

    @Override
    public void forEachPending(int limit, PendingVisitor visitor) {
        if (limit == ALL) {
            forEachInHeap(visitor);
            return;
        }
        List<ForkJoinTask<?>> tasks = sample.waiting();
        int depth = depth();
        // A deep queue that is mostly older than the recording would be taken for copies of its few newer tasks.
        if (limit <= 0 || (depth > limit && (long) tasks.size() * sample.weight() < depth / 2)) {
            return;
        }
        long now = System.nanoTime();
        int visits = Math.min(limit, tasks.size());
        for (int visit = 0; visit < visits; visit++) {
            visit(tasks.get(visit * tasks.size() / visits), now, visitor);
        }
    }

    private void forEachInHeap(PendingVisitor visitor) {
        long now = System.nanoTime();
        ForkJoinPool owner = pool.get();
        Thread thread = owner == null ? null : DelayedTasks.delayThread(owner);
        int room = depth() + SPARE_CELLS;
        HeapRoom.require("listing the tasks of \"" + probe.name() + "\"", (long) Integer.BYTES * room);
        DelayHeap heap = thread == null ? null : DelayHeap.of(thread, new ForkJoinTask<?>[room]);
        if (heap != null) {
            for (ForkJoinTask<?> task : heap.tasks()) {
                if (task != null && DelayedTasks.isWaiting(task) && DelayedTasks.pool(task) != null) {
                    visit(task, now, visitor);
                }
            }
        }
    }

    private static void visit(ForkJoinTask<?> task, long nowNanos, PendingVisitor visitor) {
        visitor.visit(
                DelayedTasks.id(task),
                DelayedTasks.work(task),
                DelayedTasks.period(task),
                -DelayedTasks.overdueNanos(task, nowNanos),
                false);
    }

    @Override
    public long overdueNanos() {
        ForkJoinPool owner = pool.get();
        ForkJoinTask<?> task = owner == null ? null : DelayedTasks.firstIncoming(owner);
        long now = System.nanoTime();
        long overdue = 0;
        for (int seen = 0; task != null && seen < MAX_INCOMING; seen++) {
            if (!DelayedTasks.isDone(task)) {
                overdue = Math.max(overdue, DelayedTasks.overdueNanos(task, now));
            }
            task = DelayedTasks.nextIncoming(task);
        }
        for (ForkJoinTask<?> sampled : sample.waiting()) {
            if (!runners.has(sampled)) {
                overdue = Math.max(overdue, DelayedTasks.overdueNanos(sampled, now));
            }
        }
        return overdue;
    }

    /** It can be negative after an attach, as the JDK's own count of the older tasks may have been stale. */
    private int count() {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, pending.sum()));
    }

    private static Object workOf(ForkJoinTask<?> task) {
        Object work = DelayedTasks.work(task);
        return work != null ? work : TaskNames.of(null);
    }
}
