package dev.tickswap.agent.probe;

import dev.tickswap.core.config.Settings;

/** The gauge of a scheduler whose engine and policies can change while it runs. */
public interface Swappable extends SchedulerGauge {
    /**
     * Moves the scheduler, with its tasks, to these settings or the nearest that it can have. Returns when all have
     * moved. If the caller dies half-way, the scheduler works on and its own threads finish the move.
     */
    Migration migrate(Settings wanted);
}
