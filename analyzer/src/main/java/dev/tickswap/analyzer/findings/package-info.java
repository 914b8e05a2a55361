/** Rules that read an analysis and say what is wrong and what to do. */
@NullMarked
package dev.tickswap.analyzer.findings;

import org.jspecify.annotations.NullMarked;
