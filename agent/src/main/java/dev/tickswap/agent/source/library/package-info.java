/** Notices the libraries that have timers of their own, and holds what their sources share. */
@NullMarked
package dev.tickswap.agent.source.library;

import org.jspecify.annotations.NullMarked;
