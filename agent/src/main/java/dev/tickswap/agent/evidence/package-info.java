/** What findings need to know and no hook can tell. One thread gathers it, and only while something records. */
@NullMarked
package dev.tickswap.agent.evidence;

import org.jspecify.annotations.NullMarked;
