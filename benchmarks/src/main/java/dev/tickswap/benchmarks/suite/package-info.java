/** Runs the benchmarks with their peers, and prints the tables of {@code docs/performance.md}. */
@NullMarked
package dev.tickswap.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
