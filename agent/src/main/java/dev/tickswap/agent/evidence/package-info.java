/** What findings need to know and no hook can tell. Two threads gather it, and only while something records. */
@NullMarked
package dev.tickswap.agent.evidence;

import org.jspecify.annotations.NullMarked;
