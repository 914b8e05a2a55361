/** The queue behind {@code ScheduledThreadPoolExecutor}: locking, waiting, waking, and each task's events. */
@NullMarked
package dev.tickswap.agent.source.executor;

import org.jspecify.annotations.NullMarked;
