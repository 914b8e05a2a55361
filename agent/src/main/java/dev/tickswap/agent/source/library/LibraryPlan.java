package dev.tickswap.agent.source.library;

import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.ClassPlan;
import java.util.List;

/** How one library is woven. An implementation is public, and is made through its constructor without parameters. */
public interface LibraryPlan {
    /** Defines the bridge to the hooks that the edits call. It is asked once. */
    Bridge bridge() throws ReflectiveOperationException;

    /** The classes that are woven or read. */
    List<ClassPlan> classes();

    /** Finds what is older than the agent and that no hook may ever meet. It is called once the loaded classes are woven. */
    default void adoptExisting() {}

    /** Whether no class is woven unless all of them fit, since adds without fires would be false figures. */
    default boolean isAllOrNothing() {
        return true;
    }
}
