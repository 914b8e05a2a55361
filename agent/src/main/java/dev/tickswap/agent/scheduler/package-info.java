/** What the two swappable sources share: a scheduler's settings, and the move from one engine to another. */
@NullMarked
package dev.tickswap.agent.scheduler;

import org.jspecify.annotations.NullMarked;
