/** Prometheus metrics of a running JVM's schedulers, from a stream of its JFR events. */
@NullMarked
package dev.tickswap.analyzer.metrics;

import org.jspecify.annotations.NullMarked;
