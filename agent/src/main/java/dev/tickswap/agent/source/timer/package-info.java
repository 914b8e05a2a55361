/** The queue behind {@code java.util.Timer}: waiting, waking, its clock, and each task's events. */
@NullMarked
package dev.tickswap.agent.source.timer;

import org.jspecify.annotations.NullMarked;
