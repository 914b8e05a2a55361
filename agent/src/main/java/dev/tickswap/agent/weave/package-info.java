/** Changes the bodies of the JDK's methods so that they call our hooks. */
@NullMarked
package dev.tickswap.agent.weave;

import org.jspecify.annotations.NullMarked;
