/** Plays a recording's timers through the agent's engines on a virtual clock. */
@NullMarked
package dev.tickswap.analyzer.replay;

import org.jspecify.annotations.NullMarked;
