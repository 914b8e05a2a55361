/**
 * The five common events, as classes for speed. JDK 17 adds a class to its own loader for each event class that it meets, so
 * the next agent in a JVM takes these over if it has the same.
 */
@NullMarked
package dev.tickswap.agent.lasting.event;

import org.jspecify.annotations.NullMarked;
