/** Turns option text and config files into immutable settings. */
@NullMarked
package dev.tickswap.agent.config;

import org.jspecify.annotations.NullMarked;
