/** Lists what is scheduled, for the {@code tasks} command. */
@NullMarked
package dev.tickswap.agent.listing;

import org.jspecify.annotations.NullMarked;
