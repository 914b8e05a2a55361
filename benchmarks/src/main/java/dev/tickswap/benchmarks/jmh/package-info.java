/** The JMH benchmarks, and the timers that they drive. */
@NullMarked
package dev.tickswap.benchmarks.jmh;

import org.jspecify.annotations.NullMarked;
