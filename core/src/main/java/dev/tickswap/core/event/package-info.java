/** The events, each declared once. The agent's writer and the analyzer's reader both work from these records. */
@NullMarked
package dev.tickswap.core.event;

import org.jspecify.annotations.NullMarked;
