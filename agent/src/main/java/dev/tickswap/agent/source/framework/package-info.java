/** Errors that Vert.x, Reactor and RxJava keep from the schedulers that run their timers. */
@NullMarked
package dev.tickswap.agent.source.framework;

import org.jspecify.annotations.NullMarked;
