package dev.tickswap.agent.jfr;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.tickswap.agent.evidence.EvidenceSink;
import dev.tickswap.agent.evidence.ThreadStack;
import dev.tickswap.agent.probe.Failure;
import dev.tickswap.agent.probe.FailureLog;
import dev.tickswap.agent.probe.RejectionLog;
import dev.tickswap.agent.probe.Shutdown;
import org.jspecify.annotations.Nullable;

/**
 * Writes evidence as JFR events. A healthy JVM needs few of their types, so each registers itself at its first use, and
 * none delays the start of a recording.
 */
final class JfrEvidenceSink implements EvidenceSink {
    /** Only the thread that watches for stalls uses it. */
    private @Nullable StallEvent nap;

    @Override
    public boolean isOn() {
        return new StatsEvent().isEnabled();
    }

    @Override
    public void beginNap() {
        nap = new StallEvent();
        nap.begin();
    }

    @Override
    public void endNap() {
        if (nap != null) {
            nap.end();
        }
    }

    @Override
    public void stalled(boolean throttled) {
        if (nap != null) {
            nap.reason = throttled ? "throttled" : "frozen";
            nap.commit();
        }
    }

    @Override
    public void write(RunStack run) {
        RunStackEvent event = new RunStackEvent();
        event.schedulerId = run.schedulerId();
        event.timerId = run.timerId();
        event.task = run.task();
        event.wrapper = run.wrapper();
        event.runningFor = run.runningNanos();
        event.workerThread = run.stack().thread();
        event.entry = run.stack().entry();
        event.frame = run.stack().frame();
        event.frames = String.join("\n", run.stack().frames());
        event.commit();
    }

    @Override
    public void write(StalledQueue queue) {
        QueueStalledEvent event = new QueueStalledEvent();
        event.schedulerId = queue.schedulerId();
        event.overdue = queue.overdueNanos();
        event.idleFor = queue.idleNanos();
        event.fired = queue.fired();
        event.workers = queue.workers();
        event.running = queue.running();
        event.runningTask = queue.runningTask();
        ThreadStack stack = queue.stack();
        if (stack != null) {
            event.workerThread = stack.thread();
            event.entry = stack.entry();
            event.frame = stack.frame();
            event.frames = String.join("\n", stack.frames());
        }
        event.commit();
    }

    @Override
    public void write(PendingTasks pending) {
        PendingTasksEvent event = new PendingTasksEvent();
        event.schedulerId = pending.schedulerId();
        event.task = pending.task();
        event.count = pending.count();
        event.dueIn = pending.dueInNanos();
        event.commit();
    }

    @Override
    public void write(ShutdownWait wait) {
        ShutdownWaitEvent event = new ShutdownWaitEvent();
        event.schedulerId = wait.schedulerId();
        event.task = wait.task();
        event.dueIn = wait.dueInNanos();
        event.periodic = wait.periodic();
        event.cancelled = wait.cancelled();
        event.queued = wait.queued();
        event.waited = wait.waitedNanos();
        event.shutdownSite = wait.shutdownSite();
        event.commit();
    }

    @Override
    public void write(Copies copies) {
        PeriodicCopiesEvent event = new PeriodicCopiesEvent();
        event.schedulerId = copies.schedulerId();
        event.task = copies.task();
        event.interval = copies.periodNanos();
        event.copies = copies.copies();
        event.alike = copies.alike();
        event.added = copies.added();
        event.sites = String.join("\n", copies.sites());
        event.paths = copies.paths();
        event.spread = copies.spreadNanos();
        event.byTimer = copies.byTimer();
        event.commit();
    }

    @Override
    public void write(FrequentTask task) {
        FrequentTaskEvent event = new FrequentTaskEvent();
        event.schedulerId = task.schedulerId();
        event.task = task.task();
        event.runs = task.runs();
        event.window = task.windowNanos();
        event.medianRun = task.medianRunNanos();
        event.interval = task.intervalNanos();
        event.rearms = task.rearms();
        event.commit();
    }

    @Override
    public void write(BlockedExit exit) {
        ExitBlockedEvent event = new ExitBlockedEvent();
        event.schedulerId = exit.schedulerId();
        event.workerThread = exit.thread();
        event.blockedFor = exit.blockedNanos();
        event.task = exit.task();
        event.periodic = exit.periodic();
        event.managed = exit.managed();
        event.commit();
    }

    @Override
    public void write(FailureLog.Entry failures) {
        Failure last = failures.last();
        FailureTotalEvent event = new FailureTotalEvent();
        event.schedulerId = last.schedulerId();
        event.task = last.task();
        event.exception = last.exception();
        event.rootCause = last.rootCause();
        event.read = failures.read();
        event.count = failures.count();
        event.fatal = last.periodic() || last.timerDied();
        event.atShutdown = failures.atShutdown();
        event.sinceLast = MILLISECONDS.toNanos(Math.max(0, System.currentTimeMillis() - last.failedAtMillis()));
        event.commit();
    }

    @Override
    public void write(RejectionLog.Entry rejections) {
        long now = System.nanoTime();
        RejectionTotalEvent event = new RejectionTotalEvent();
        event.schedulerId = rejections.probe().id();
        event.fromOutside = rejections.fromOutside();
        event.count = rejections.count();
        event.task = rejections.task();
        event.site = rejections.site();
        event.sinceLast = now - rejections.lastNanos();
        Shutdown shutdown = rejections.probe().shutdown();
        if (shutdown != null) {
            event.shutdownSite = shutdown.site();
            event.sinceShutdown = now - shutdown.atNanos();
            event.atExit = shutdown.atExit();
        }
        event.commit();
    }
}
