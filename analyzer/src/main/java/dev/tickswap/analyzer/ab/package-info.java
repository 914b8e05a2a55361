/** Runs a command again and again under each arm's agent options, and keeps the recordings. */
@NullMarked
package dev.tickswap.analyzer.ab;

import org.jspecify.annotations.NullMarked;
