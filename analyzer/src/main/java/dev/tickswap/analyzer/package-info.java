/** What every part of the analyzer shares. */
@NullMarked
package dev.tickswap.analyzer;

import org.jspecify.annotations.NullMarked;
