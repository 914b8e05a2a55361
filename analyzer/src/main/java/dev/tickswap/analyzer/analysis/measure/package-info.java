/** Distributions, sums and trends, which know nothing of timers. */
@NullMarked
package dev.tickswap.analyzer.analysis.measure;

import org.jspecify.annotations.NullMarked;
