package dev.tickswap.agent.weave;

import java.util.List;

/**
 * What one class must look like, and what is woven into it.
 *
 * @param name the end of its internal name that relocation keeps, as {@code netty/util/HashedWheelTimer}
 * @param members the fields and methods that it must declare because hooks read them, as {@link Signatures} patterns
 */
public record ClassPlan(String name, List<String> members, List<Edit> edits) {
    public static ClassPlan of(String name, String... members) {
        return new ClassPlan(name, List.of(members), List.of());
    }

    public ClassPlan with(Edit... edits) {
        return new ClassPlan(name, members, List.of(edits));
    }
}
