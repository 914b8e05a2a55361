/** Rules about the JVM and its machine: pauses, stalls and the clock. */
@NullMarked
package dev.tickswap.analyzer.findings.host;

import org.jspecify.annotations.NullMarked;
