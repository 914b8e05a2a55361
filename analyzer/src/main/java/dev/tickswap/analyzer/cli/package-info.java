/** The commands: arguments in, results on stdout, everything else on stderr. */
@NullMarked
package dev.tickswap.analyzer.cli;

import org.jspecify.annotations.NullMarked;
