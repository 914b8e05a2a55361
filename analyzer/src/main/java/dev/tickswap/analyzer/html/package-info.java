/** Self-contained HTML pages, described as values. It knows nothing of what they are about. */
@NullMarked
package dev.tickswap.analyzer.html;

import org.jspecify.annotations.NullMarked;
