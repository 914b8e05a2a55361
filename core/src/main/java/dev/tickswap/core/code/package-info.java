/** Tells an application's code from that of its libraries. */
@NullMarked
package dev.tickswap.core.code;

import org.jspecify.annotations.NullMarked;
