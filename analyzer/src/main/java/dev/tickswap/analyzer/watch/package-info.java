/** A live table of a running JVM's schedulers, from a stream of its JFR events. */
@NullMarked
package dev.tickswap.analyzer.watch;

import org.jspecify.annotations.NullMarked;
