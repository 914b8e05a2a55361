package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;

import java.util.Date;
import java.util.Timer;
import java.util.TimerTask;

/** Uses all that a {@code Timer} offers. */
final class TimerScenario extends Scenario {
    private static final long HOUR = 3_600_000;

    private Timer timer;
    private volatile Thread thread;

    TimerScenario(String options, FaultPoints fault) {
        super(options, fault);
    }

    @Override
    long now() {
        return System.currentTimeMillis();
    }

    @Override
    void play() throws Exception {
        timer = new Timer();
        for (int index = 0; index < 36; index++) {
            Note far = schedule(index < 24 ? HOUR : index * HOUR);
            if (index % 3 == 1) {
                cancel(far);
            }
        }
        Note periodic = new Note(false, 3);
        periodic.handle = new Action(periodic);
        periodic.schedule(0, () -> timer.scheduleAtFixedRate((TimerTask) periodic.handle, 0, 1));
        Note dated = new Note(false, 1);
        dated.schedule(1, () -> timer.schedule(new Action(dated), new Date(now() + 1)));
        for (int index = 0; index < 5; index++) {
            schedule(index * 3 % 5);
        }
        cancel(schedule(1));
        attempt(timer::purge);
        awaitRuns();
        cancel(periodic);

        schedule(1);
        attempt(() -> Swaps.swap(timer, options + (options.contains("=jdk") ? ",engine=wheel" : ",engine=jdk")));
        cancel(schedule(2 * HOUR));
        attempt(() -> Swaps.swap(timer, options + ",cancel=remove"));
        cancel(schedule(3 * HOUR));
        schedule(0);
        awaitRuns();
        checkOrder();
        finish();
    }

    private Note schedule(long delayMillis) throws Exception {
        Note note = new Note(delayMillis >= HOUR, 1);
        var task = new Action(note);
        note.handle = task;
        note.schedule(delayMillis, () -> timer.schedule(task, delayMillis));
        return note;
    }

    private void cancel(Note note) {
        note.doubtful = true;
        note.cancelled = ((TimerTask) note.handle).cancel();
    }

    /** A Timer does not show its queue, but a purge counts the tasks that it finds there. */
    private void finish() throws Exception {
        FaultPoints.disarm();
        Swaps.swap(timer, options);
        timer.purge();
        var live = notes.stream().filter(note -> note.far && note.isLive()).toList();
        // The thread drops a cancelled task that is first, so one stays ahead of them.
        schedule(HOUR / 2);
        live.forEach(this::cancel);
        expect(timer.purge(), live.size(), "pending tasks that a purge finds");
        Note last = new Note(false, 1);
        timer.schedule(
                new Action(() -> {
                    thread = Thread.currentThread();
                    last.run();
                }),
                0);
        Checks.await(last.ran, "the timer is alive");
        fault.arm();
        if (!attempt(timer::cancel)) {
            timer.cancel();
        }
        thread.join(Checks.PATIENCE_SECONDS * 1_000);
        check(!thread.isAlive(), "a cancelled timer's thread ends");
        checkRuns();
    }
}
