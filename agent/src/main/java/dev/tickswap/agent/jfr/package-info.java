/** The event types, and the one place that emits them. */
@NullMarked
package dev.tickswap.agent.jfr;

import org.jspecify.annotations.NullMarked;
