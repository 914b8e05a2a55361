package dev.tickswap.agent.weave;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A method that runs a {@code Runnable} or a {@code Callable}, catches what that throws, and neither throws it again nor
 * passes it to a future.
 *
 * @param method its name and parameters, as a pattern for an edit
 * @param callee {@code run} or {@code call}
 * @param guardsItFirst whether the {@code try} block calls nothing before that, so that it is there for the task's sake
 */
public record CatchingWrapper(String method, String callee, boolean guardsItFirst) {
    /** Looks at the methods of a class file that fit a pattern. Returns null if none is such a method. */
    public static @Nullable CatchingWrapper find(byte[] classFile, String pattern) {
        Reader reader = new Reader(pattern);
        Signatures.readMethods(classFile, pattern, reader);
        return reader.found;
    }

    private static final class Reader extends MethodVisitor {
        private static final int NO_SLOT = -1;

        private final String method;
        private final TryRanges ranges = new TryRanges();
        /** Of the clause whose first instruction comes next. */
        private @Nullable CatchingWrapper entering;
        /** Of the last clause, unless it has been seen to pass on what it caught. */
        private @Nullable CatchingWrapper clause;

        private @Nullable CatchingWrapper found;
        private int caughtSlot = NO_SLOT;
        private int loadedSlot = NO_SLOT;

        Reader(String method) {
            super(Opcodes.ASM9);
            this.method = method;
        }

        @Override
        public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
            ranges.add(start, end, handler, type);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            boolean isTask = owner.equals("java/lang/Runnable") || owner.equals("java/util/concurrent/Callable");
            ranges.call(isTask ? name : "");
            if (passesOn(owner, name, descriptor)) {
                clause = null;
            }
            loadedSlot = NO_SLOT;
        }

        /** Whether the call fails a future or the like with a throwable, for whoever waits on that to handle. */
        private static boolean passesOn(String owner, String name, String descriptor) {
            boolean takesThrowable = descriptor.startsWith("(Ljava/lang/Throwable;)")
                    || descriptor.startsWith("(Ljava/lang/Exception;)");
            return takesThrowable
                    && (name.equals("completeExceptionally")
                            || name.equals("setException")
                            || owner.endsWith("Future")
                            || owner.endsWith("Promise")
                            || owner.endsWith("Sink")
                            || owner.endsWith("Emitter"));
        }

        @Override
        public void visitLabel(Label label) {
            List<String> calls = ranges.reach(label);
            for (String callee : List.of("run", "call")) {
                if (calls.contains(callee)) {
                    endClause();
                    entering = new CatchingWrapper(method, callee, calls.get(0).equals(callee));
                }
            }
        }

        @Override
        public void visitVarInsn(int opcode, int slot) {
            if (entering != null && opcode == Opcodes.ASTORE) {
                clause = entering;
                caughtSlot = slot;
            }
            entering = null;
            loadedSlot = opcode == Opcodes.ALOAD ? slot : NO_SLOT;
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == Opcodes.ATHROW && loadedSlot == caughtSlot) {
                clause = null;
            }
            entering = null;
            loadedSlot = NO_SLOT;
        }

        @Override
        public void visitEnd() {
            endClause();
        }

        private void endClause() {
            if (found == null) {
                found = clause;
            }
            clause = null;
        }
    }
}
