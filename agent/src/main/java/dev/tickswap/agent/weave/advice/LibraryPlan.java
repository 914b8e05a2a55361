package dev.tickswap.agent.weave.advice;

import java.util.List;

/** How one library is woven. An implementation is public, and is made through its constructor without parameters. */
public interface LibraryPlan {
    /** The class whose public static methods the advice and the taps call. They take and return only JDK types. */
    Class<?> hooks();

    /** The classes that are woven or read. Unless all of them fit, the library is left as it is. */
    List<ClassPlan> classes();
}
