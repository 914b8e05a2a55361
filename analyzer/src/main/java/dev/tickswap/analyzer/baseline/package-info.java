/** What changed between two reports, as before and after a deploy. */
@NullMarked
package dev.tickswap.analyzer.baseline;

import org.jspecify.annotations.NullMarked;
