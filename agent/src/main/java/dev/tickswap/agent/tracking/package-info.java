/** What both APIs share: a ledger per scheduler, the timing of runs, and names. */
@NullMarked
package dev.tickswap.agent.tracking;

import org.jspecify.annotations.NullMarked;
