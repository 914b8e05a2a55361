/** Records Quartz's triggers, job runs and misfires. */
@NullMarked
package dev.tickswap.agent.source.quartz;

import org.jspecify.annotations.NullMarked;
