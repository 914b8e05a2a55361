/** Records Netty's event loops and its {@code HashedWheelTimer}. */
@NullMarked
package dev.tickswap.agent.source.netty;

import org.jspecify.annotations.NullMarked;
