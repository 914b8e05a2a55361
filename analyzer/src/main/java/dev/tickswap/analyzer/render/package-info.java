/** Results as text, JSON and pages. */
@NullMarked
package dev.tickswap.analyzer.render;

import org.jspecify.annotations.NullMarked;
