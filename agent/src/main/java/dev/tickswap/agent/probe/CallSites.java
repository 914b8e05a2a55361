package dev.tickswap.agent.probe;

import dev.tickswap.agent.internals.Privileged;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the application's frame on the calling thread's stack. */
public final class CallSites {
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static final Set<String> SCHEDULERS = Set.of(
            "java.util.Timer", "java.util.concurrent.Executors", "java.util.concurrent.ScheduledThreadPoolExecutor");

    private CallSites() {}

    /** Makes the stack walker now, as a security manager would refuse it with the application's frames on the stack. */
    static void prepare() {}

    /** The frames outside the agent, innermost first: all, or as far as the one that creates a {@code type}. */
    static List<StackFrame> frames(Class<?> type, boolean all) {
        // Not a lambda, as the self-tests come here and linking one slows every start.
        return WALKER.walk(new Function<Stream<StackFrame>, List<StackFrame>>() {
            @Override
            public List<StackFrame> apply(Stream<StackFrame> stack) {
                List<StackFrame> frames = new ArrayList<>();
                for (Iterator<StackFrame> each = stack.iterator(); each.hasNext(); ) {
                    StackFrame frame = each.next();
                    CodeOrigin origin = originOf(frame, type);
                    if (CodeOrigin.of(frame.getDeclaringClass()) != CodeOrigin.AGENT) {
                        frames.add(frame);
                    }
                    if (origin == CodeOrigin.APPLICATION && !all) {
                        break;
                    }
                }
                return frames;
            }
        });
    }

    /** The innermost frame of the application; failing that of a library; failing that of the JDK. */
    static Site creator(List<StackFrame> frames, Class<?> type) {
        StackFrame best = null;
        CodeOrigin bestOrigin = CodeOrigin.AGENT;
        for (StackFrame frame : frames) {
            CodeOrigin origin = originOf(frame, type);
            if (origin.compareTo(bestOrigin) > 0) {
                best = frame;
                bestOrigin = origin;
            }
            // A scheduler that the JDK makes for itself belongs to the JDK, whoever first needed it.
            if (origin == CodeOrigin.JDK && frame.getMethodName().equals("<clinit>") && bestOrigin == CodeOrigin.JDK) {
                break;
            }
        }
        return best == null ? Site.UNKNOWN : Site.of(best);
    }

    /** Whether the innermost frame that is not of a {@code skipped} class is of this one. */
    public static boolean isCalledBy(Class<?> caller, List<Class<?>> skipped) {
        return WALKER.walk(stack -> stack.skip(1)
                .map(StackFrame::getDeclaringClass)
                .filter(type -> !skipped.contains(type))
                .limit(1)
                .anyMatch(caller::equals));
    }

    /** The innermost frame that is not even a dependency's; unknown if there is none. */
    static Site ownCaller() {
        for (StackFrame frame : frames(Object.class, true)) {
            if (originOf(frame, Object.class) == CodeOrigin.APPLICATION
                    && !Privileged.get(() -> Dependencies.contains(frame.getDeclaringClass()))) {
                return Site.of(frame);
            }
        }
        return Site.UNKNOWN;
    }

    static Site caller() {
        return creator(frames(Object.class, false), Object.class);
    }

    /** The schedulers' own frames say nothing about who uses them, and count as little as ours. */
    private static CodeOrigin originOf(StackFrame frame, Class<?> created) {
        Class<?> type = frame.getDeclaringClass();
        boolean constructs =
                type.isAssignableFrom(created) && frame.getMethodName().equals("<init>");
        String name = frame.getClassName();
        return constructs || CodeOrigin.isBridge(name) || SCHEDULERS.contains(name)
                ? CodeOrigin.AGENT
                : CodeOrigin.of(type);
    }
}
