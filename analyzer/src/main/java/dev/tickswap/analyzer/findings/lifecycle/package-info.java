/** Rules about schedulers that are never shut down, or that cannot finish. */
@NullMarked
package dev.tickswap.analyzer.findings.lifecycle;

import org.jspecify.annotations.NullMarked;
