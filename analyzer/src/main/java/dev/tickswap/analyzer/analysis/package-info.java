/** Turns a recording's events into figures, in one pass and bounded memory, and merges those of many JVMs. */
@NullMarked
package dev.tickswap.analyzer.analysis;

import org.jspecify.annotations.NullMarked;
