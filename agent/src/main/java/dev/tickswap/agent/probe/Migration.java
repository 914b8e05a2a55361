package dev.tickswap.agent.probe;

import dev.tickswap.core.config.Settings;
import org.jspecify.annotations.Nullable;

/**
 * What came of changing a scheduler's settings.
 *
 * @param from the settings that were in effect
 * @param to those in effect now
 * @param reason why the engine is not the one asked for, or why nothing changed
 * @param tasks how many moved to another structure
 * @param dropped how many cancelled tasks {@code cancel=remove} freed
 * @param longestStallNanos the longest time for which the move held the queue's lock
 */
public record Migration(
        Settings from, Settings to, @Nullable String reason, long tasks, long dropped, long longestStallNanos) {
    public boolean changed() {
        return !from.equals(to);
    }
}
