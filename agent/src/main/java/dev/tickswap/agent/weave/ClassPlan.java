package dev.tickswap.agent.weave;

import java.util.List;

/**
 * What one class must look like, and what is woven into it.
 *
 * @param name the end of its internal name that relocation keeps, as {@code netty/util/HashedWheelTimer}
 * @param members the fields and methods that it must declare because hooks read them, as {@link Signatures} patterns
 * @param isOptional whether the library is recorded all the same where this class is missing or of another shape
 */
public record ClassPlan(String name, List<String> members, List<Edit> edits, boolean isOptional) {
    public ClassPlan(String name, List<String> members, List<Edit> edits) {
        this(name, members, edits, false);
    }

    public static ClassPlan of(String name, String... members) {
        return new ClassPlan(name, List.of(members), List.of(), false);
    }

    public ClassPlan with(Edit... edits) {
        return new ClassPlan(name, members, List.of(edits), isOptional);
    }

    public ClassPlan optional() {
        return new ClassPlan(name, members, edits, true);
    }
}
