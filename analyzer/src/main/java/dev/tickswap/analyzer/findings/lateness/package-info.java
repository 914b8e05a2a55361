/** Rules about what keeps a worker from timers that are due. */
@NullMarked
package dev.tickswap.analyzer.findings.lateness;

import org.jspecify.annotations.NullMarked;
