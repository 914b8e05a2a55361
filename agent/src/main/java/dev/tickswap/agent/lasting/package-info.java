/**
 * Classes whose objects the application may keep after a detach. They have a loader of their own, so that they do not keep
 * the agent's alive, and so they can use only the JDK.
 */
@NullMarked
package dev.tickswap.agent.lasting;

import org.jspecify.annotations.NullMarked;
