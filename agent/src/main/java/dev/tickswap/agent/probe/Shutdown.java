package dev.tickswap.agent.probe;

/**
 * The first call that shut a scheduler down.
 *
 * @param site the application's frame that made it
 * @param atExit the JVM was running its shutdown hooks
 */
public record Shutdown(String site, long atNanos, boolean atExit) {}
