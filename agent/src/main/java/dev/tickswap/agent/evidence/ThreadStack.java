package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.CodeOrigin;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a scheduler's thread is. The entry is the frame at which the scheduler's code hands over to the
 * application's. The frame is the innermost in the same body of code, as told by the first two parts of its package.
 */
final class ThreadStack {
    private static final int MAX_FRAMES = 48;

    /** What lies outside these, such as a thread factory's wrapper, is no part of any task. */
    private static final Set<String> LOOPS = Set.of(
            "java.util.concurrent.ThreadPoolExecutor.runWorker",
            "java.util.concurrent.ForkJoinPool.runWorker",
            "java.util.TimerThread.mainLoop");

    private static final @Nullable String AGENT_LOADER =
            ThreadStack.class.getClassLoader().getName();

    private ThreadStack() {}

    static EvidenceEvent.Stack of(Thread thread, String task) {
        List<StackTraceElement> stack = new ArrayList<>();
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (AGENT_LOADER == null || !AGENT_LOADER.equals(frame.getClassLoaderName())) {
                stack.add(frame);
            }
        }
        return of(thread.getName(), stack, task);
    }

    static EvidenceEvent.Stack of(String thread, List<StackTraceElement> whole, String task) {
        List<StackTraceElement> stack =
                whole.stream().filter(frame -> !isPlumbing(frame)).toList();
        List<String> frames =
                stack.stream().limit(MAX_FRAMES).map(ThreadStack::line).toList();
        StackTraceElement entry = entry(stack, task);
        if (entry == null) {
            return new EvidenceEvent.Stack(thread, null, null, frames);
        }
        StackTraceElement innermost = stack.stream()
                .filter(frame -> root(frame).equals(root(entry)))
                .findFirst()
                .orElse(entry);
        return new EvidenceEvent.Stack(thread, site(entry), site(innermost), frames);
    }

    /** The task's own outermost frame if it is the application's; else the outermost of the most telling origin. */
    private static @Nullable StackTraceElement entry(List<StackTraceElement> stack, String task) {
        StackTraceElement entry = null;
        StackTraceElement own = null;
        CodeOrigin best = CodeOrigin.LIBRARY;
        for (StackTraceElement frame : stack) {
            String method = frame.getClassName() + "." + frame.getMethodName();
            if (LOOPS.contains(method)) {
                break;
            }
            CodeOrigin origin = CodeOrigin.of(frame.getClassName(), frame.getModuleName());
            if (origin.compareTo(best) >= 0) {
                entry = frame;
                best = origin;
            }
            if (origin == CodeOrigin.APPLICATION && (task.equals(frame.getClassName()) || task.equals(method))) {
                own = frame;
            }
        }
        return own == null ? entry : own;
    }

    /** Generated frames, which no source file has. */
    private static boolean isPlumbing(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.contains("$$")
                || type.startsWith("java.lang.invoke.")
                || type.startsWith("jdk.internal.reflect.")
                || CodeOrigin.isBridge(type);
    }

    private static String root(StackTraceElement frame) {
        String type = frame.getClassName();
        int first = type.indexOf('.');
        int second = type.indexOf('.', first + 1);
        return type.substring(0, Math.max(0, Math.max(first, second)));
    }

    /** As {@code com.example.Foo.bar:12}, like a call site. */
    private static String site(StackTraceElement frame) {
        return frame.getClassName() + "." + frame.getMethodName()
                + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "");
    }

    /** As in a stack trace, without the loader and the module. */
    private static String line(StackTraceElement frame) {
        return new StackTraceElement(
                        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber())
                .toString();
    }
}
