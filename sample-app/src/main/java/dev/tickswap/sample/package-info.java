/** Workloads on the JDK's two timer APIs. They know nothing of the agent, and each checks its own outcome. */
@NullMarked
package dev.tickswap.sample;

import org.jspecify.annotations.NullMarked;
