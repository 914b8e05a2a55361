/** The state of a running JVM's schedulers, which {@code watch} and {@code metrics} both show. */
@NullMarked
package dev.tickswap.analyzer.live;

import org.jspecify.annotations.NullMarked;
