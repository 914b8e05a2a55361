/** Starts, bounds and ends the agent's own recordings. */
@NullMarked
package dev.tickswap.agent.recording;

import org.jspecify.annotations.NullMarked;
