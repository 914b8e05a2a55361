/** A scheduler's queue: its engines, depth, cascades and the cost of calls. */
@NullMarked
package dev.tickswap.analyzer.analysis.queue;

import org.jspecify.annotations.NullMarked;
