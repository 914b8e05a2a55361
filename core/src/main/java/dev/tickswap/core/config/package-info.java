/** Turns option text and config files into immutable settings. */
@NullMarked
package dev.tickswap.core.config;

import org.jspecify.annotations.NullMarked;
