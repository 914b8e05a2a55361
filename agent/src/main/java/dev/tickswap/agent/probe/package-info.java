/** What both APIs share: a probe per scheduler, the timing of runs, and names. */
@NullMarked
package dev.tickswap.agent.probe;

import org.jspecify.annotations.NullMarked;
