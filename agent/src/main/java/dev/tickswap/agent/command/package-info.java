/** The agent's end of the connection with a command. */
@NullMarked
package dev.tickswap.agent.command;

import org.jspecify.annotations.NullMarked;
