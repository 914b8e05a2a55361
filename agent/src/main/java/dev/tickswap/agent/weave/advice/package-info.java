/** Weaves the classes of libraries with Byte Buddy. Nothing here is loaded until such a class appears. */
@NullMarked
package dev.tickswap.agent.weave.advice;

import org.jspecify.annotations.NullMarked;
