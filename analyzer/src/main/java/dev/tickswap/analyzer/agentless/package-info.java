/** The reduced report on a recording that was made without the agent, from the JDK's own events about threads. */
@NullMarked
package dev.tickswap.analyzer.agentless;

import org.jspecify.annotations.NullMarked;
