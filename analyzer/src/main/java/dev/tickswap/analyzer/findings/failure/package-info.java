/** Rules about tasks that throw or are rejected, and timers that die. */
@NullMarked
package dev.tickswap.analyzer.findings.failure;

import org.jspecify.annotations.NullMarked;
