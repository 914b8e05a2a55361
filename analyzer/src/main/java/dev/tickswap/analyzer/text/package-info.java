/** Numbers, tables and recorded names as text for people. */
@NullMarked
package dev.tickswap.analyzer.text;

import org.jspecify.annotations.NullMarked;
