/** Finds the timer facilities that the JVM uses and no source records. */
@NullMarked
package dev.tickswap.agent.unseen;

import org.jspecify.annotations.NullMarked;
