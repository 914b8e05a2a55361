/** Sees the throwables that a task's wrapper catches, in wrappers that the agent does not know by name. */
@NullMarked
package dev.tickswap.agent.source.wrapper;

import org.jspecify.annotations.NullMarked;
