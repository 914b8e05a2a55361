package dev.tickswap.agent.source.timer;

import java.util.TimerTask;

/** Carries our state in the unused first cell of the JDK's heap, which takes nothing but a task. */
final class TimerCell extends TimerTask {
    final WatchedTimer timer;

    TimerCell(WatchedTimer timer) {
        this.timer = timer;
    }

    @Override
    public void run() {}
}
