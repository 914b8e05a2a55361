/** Compares arms of repeated runs: figures per run, intervals, verdicts and advice. */
@NullMarked
package dev.tickswap.analyzer.compare;

import org.jspecify.annotations.NullMarked;
