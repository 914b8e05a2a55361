package dev.tickswap.agent.weave;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/**
 * Follows a method's {@code try} blocks as its code is visited, to tell which calls a {@code catch} clause guards.
 * Compilers put a clause after the code that it guards, so one pass is enough.
 */
final class TryRanges {
    private final List<Range> ranges = new ArrayList<>();

    private static final class Range {
        final Label start;
        final Label end;
        final Label handler;
        final List<String> calls = new ArrayList<>();
        boolean open;

        Range(Label start, Label end, Label handler) {
            this.start = start;
            this.end = end;
            this.handler = handler;
        }
    }

    /** A block without a type is a {@code finally}, and catches nothing. */
    void add(Label start, Label end, Label handler, @Nullable String type) {
        if (type != null) {
            ranges.add(new Range(start, end, handler));
        }
    }

    void call(String callee) {
        for (Range range : ranges) {
            if (range.open) {
                range.calls.add(callee);
            }
        }
    }

    /** Returns the calls, in order, that the clause at this label guards; none if no clause starts here. */
    List<String> reach(Label label) {
        List<String> guarded = new ArrayList<>();
        for (Range range : ranges) {
            range.open = label == range.start || (range.open && label != range.end);
            if (label == range.handler) {
                guarded.addAll(range.calls);
            }
        }
        return guarded;
    }
}
