/** The entry point: the only classes that the application's class loader gets. */
@NullMarked
package dev.tickswap.agent;

import org.jspecify.annotations.NullMarked;
