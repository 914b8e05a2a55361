package dev.tickswap.agent.trust.programs;

import java.util.TimerTask;

/** A lambda as a {@code TimerTask}. */
final class Action extends TimerTask {
    private final Runnable work;

    Action(Runnable work) {
        this.work = work;
    }

    @Override
    public void run() {
        work.run();
    }
}
