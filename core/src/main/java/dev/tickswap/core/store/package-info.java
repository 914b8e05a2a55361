/** A scheduler's timers across its engines, and when its worker must wake for them. */
@NullMarked
package dev.tickswap.core.store;

import org.jspecify.annotations.NullMarked;
