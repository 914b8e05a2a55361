/** Programs that measure what JMH cannot. Each runs in a JVM of its own and prints numbers. */
@NullMarked
package dev.tickswap.benchmarks.probe;

import org.jspecify.annotations.NullMarked;
