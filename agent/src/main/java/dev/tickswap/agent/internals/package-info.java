/** Reads and writes the JDK's private state. With {@code weave}, the only code that names it. */
@NullMarked
package dev.tickswap.agent.internals;

import org.jspecify.annotations.NullMarked;
