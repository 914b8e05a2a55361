/** The figures of each scheduler, and of those that share a site. */
@NullMarked
package dev.tickswap.analyzer.analysis.scheduler;

import org.jspecify.annotations.NullMarked;
