/** What the two swappable sources share: a scheduler's settings, its timers across engines, and its wake policy. */
@NullMarked
package dev.tickswap.agent.scheduler;

import org.jspecify.annotations.NullMarked;
