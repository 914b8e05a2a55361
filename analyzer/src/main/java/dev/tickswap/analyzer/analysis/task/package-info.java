/** The figures of each task: its runs and its period. */
@NullMarked
package dev.tickswap.analyzer.analysis.task;

import org.jspecify.annotations.NullMarked;
