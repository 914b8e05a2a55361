/** What a command and the agent in a running JVM say to each other. */
@NullMarked
package dev.tickswap.core.protocol;

import org.jspecify.annotations.NullMarked;
