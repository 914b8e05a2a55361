/** Follows a scheduled job through Spring's error handler and its hand-off to another thread. */
@NullMarked
package dev.tickswap.agent.source.spring;

import org.jspecify.annotations.NullMarked;
