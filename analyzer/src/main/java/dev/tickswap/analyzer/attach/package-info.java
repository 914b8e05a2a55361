/** Reaches into a running JVM. The only code that needs the jdk.attach module. */
@NullMarked
package dev.tickswap.analyzer.attach;

import org.jspecify.annotations.NullMarked;
