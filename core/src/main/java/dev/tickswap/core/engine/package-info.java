/** Timer structures. They have no threads, clock, locks or JFR: the caller holds a lock and hands them the time. */
@NullMarked
package dev.tickswap.core.engine;

import org.jspecify.annotations.NullMarked;
