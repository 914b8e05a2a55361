/** Starts the agent inside its own class loader. */
@NullMarked
package dev.tickswap.agent.install;

import org.jspecify.annotations.NullMarked;
