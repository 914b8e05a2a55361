/** What happened to a JVM as a whole: its pauses, stalls and throttling, and the timers that were not recorded. */
@NullMarked
package dev.tickswap.analyzer.analysis.jvm;

import org.jspecify.annotations.NullMarked;
