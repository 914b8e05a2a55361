/** One package for each timer facility, holding its edits, field handles, hooks and self-test. */
@NullMarked
package dev.tickswap.agent.source;

import org.jspecify.annotations.NullMarked;
