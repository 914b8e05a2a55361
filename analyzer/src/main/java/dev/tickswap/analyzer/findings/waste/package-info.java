/** Rules about memory and CPU that timers use to no end. */
@NullMarked
package dev.tickswap.analyzer.findings.waste;

import org.jspecify.annotations.NullMarked;
