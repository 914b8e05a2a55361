package dev.tickswap.agent.weave;

import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * A method that runs a {@code Runnable} or a {@code Callable}, catches what that throws, and does not throw it again.
 *
 * @param method its name and descriptor
 * @param callee {@code run} or {@code call}
 * @param guardsItFirst whether the {@code try} block calls nothing before that, so that it is there for the task's sake
 */
public record CatchingWrapper(String method, String callee, boolean guardsItFirst) {
    /** Looks at the methods of a class file whose name and descriptor start so. Returns null if none is such a method. */
    public static @Nullable CatchingWrapper find(byte[] classFile, String methodStart) {
        Finder finder = new Finder(methodStart);
        new ClassReader(classFile).accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return finder.found;
    }

    private static final class Finder extends ClassVisitor {
        private final String methodStart;
        private @Nullable CatchingWrapper found;

        Finder(String methodStart) {
            super(Opcodes.ASM9);
            this.methodStart = methodStart;
        }

        @Override
        public @Nullable MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            String method = name + descriptor;
            return method.startsWith(methodStart) ? new Reader(this, method) : null;
        }
    }

    private static final class Reader extends MethodVisitor {
        private static final int NO_SLOT = -1;

        private final Finder finder;
        private final String method;
        private final TryRanges ranges = new TryRanges();
        /** Of the clause whose first instruction comes next. */
        private @Nullable CatchingWrapper entering;
        /** Of the last clause, unless it has been seen to throw what it caught. */
        private @Nullable CatchingWrapper clause;

        private int caughtSlot = NO_SLOT;
        private int loadedSlot = NO_SLOT;

        Reader(Finder finder, String method) {
            super(Opcodes.ASM9);
            this.finder = finder;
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
            loadedSlot = NO_SLOT;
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
            if (finder.found == null) {
                finder.found = clause;
            }
            clause = null;
        }
    }
}
