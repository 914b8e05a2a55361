/** The delayed tasks of {@code ForkJoinPool}, from JDK 25 on. */
@NullMarked
package dev.tickswap.agent.source.forkjoin;

import org.jspecify.annotations.NullMarked;
