package dev.tickswap.agent.weave;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Finds a method that takes a flag or a lock before it runs a task or hands it on, so as to skip it while the last run is not
 * over. Any other condition, such as being the leader or having work to do, may be false for ever in a healthy program.
 */
public final class SkippingWrapper extends MethodVisitor {
    private final String method;
    private final Set<String> flagsRead = new HashSet<>();

    /** The constants that the last instructions pushed, as {@code "01"}. */
    private String constants = "";

    private @Nullable Edit guard;
    private @Nullable Edit found;

    private SkippingWrapper(String method) {
        super(Opcodes.ASM9);
        this.method = method;
    }

    /**
     * Looks at the method of a class file that fits a pattern. Returns null, or the edit that gives the outcome of its guard to the
     * hook {@code wasFree} or {@code wasBusy}.
     */
    public static @Nullable Edit find(byte[] classFile, String pattern) {
        SkippingWrapper reader = new SkippingWrapper(pattern);
        Signatures.readMethods(classFile, pattern, reader);
        return reader.found;
    }

    @Override
    public void visitInsn(int opcode) {
        constants = opcode == Opcodes.ICONST_0 ? "0" : opcode == Opcodes.ICONST_1 ? constants + "1" : "";
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
        constants = "";
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (opcode == Opcodes.GETFIELD && descriptor.equals("Z")) {
            flagsRead.add(name);
        } else if (opcode == Opcodes.PUTFIELD && constants.equals("1") && flagsRead.contains(name)) {
            guard = Edit.afterGet(method, "boolean " + name, Step.COPY, Step.hook("wasBusy"));
        }
        constants = "";
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        boolean asks = owner.startsWith("java/util/concurrent/") && descriptor.endsWith(")Z");
        boolean runs = owner.equals("java/lang/Runnable") || owner.equals("java/util/concurrent/Callable");
        if (asks && name.equals("getAndSet") && constants.equals("1")) {
            guard = Edit.afterCall(method, "boolean getAndSet(boolean)", Step.COPY, Step.hook("wasBusy"));
        } else if (asks
                && (name.equals("compareAndSet")
                        ? constants.equals("01")
                        : name.equals("tryLock") || name.equals("tryAcquire"))) {
            guard = Edit.afterCall(method, "boolean " + name + "(", Step.COPY, Step.hook("wasFree"));
        } else if (found == null && (runs || (!name.equals("<init>") && takesTask(descriptor)))) {
            found = guard == null ? null : guard.single();
        }
        constants = "";
    }

    private static boolean takesTask(String descriptor) {
        return descriptor.startsWith("(Ljava/lang/Runnable;")
                || descriptor.startsWith("(Ljava/util/concurrent/Callable;");
    }
}
