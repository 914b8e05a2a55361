package dev.tickswap.agent.weave;

/**
 * Marks a hook that an edit puts in place of a call. A frame that outlives the agent makes that call instead, on the hook's
 * first argument.
 */
public @interface InPlaceOf {
    /** A method without parameters, as {@code java/util/TaskQueue.size()I}. An interface's comes after the word {@code interface}. */
    String value();
}
