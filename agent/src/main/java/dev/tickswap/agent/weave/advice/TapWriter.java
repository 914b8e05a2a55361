package dev.tickswap.agent.weave.advice;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/*
 * Writes one tap into one method. It adds no branch and no local variable, so the method's frames stay as they are.
 *
 * The call is not in a try block of its own. The bridge catches whatever the hook throws, so all that is left is a stack
 * overflow on entering the bridge, which the library's own call beside the tap could have had too.
 */
final class TapWriter extends MethodVisitor {
    private final Tap tap;
    private final Method hook;
    private final List<TryBlock> tryBlocks = new ArrayList<>();
    private final Set<Label> passed = new HashSet<>();
    private final Set<Label> handlers = new HashSet<>();

    private boolean atHandler;
    private int places;
    private int slotsRead;
    /** The lowest local variable that the method overwrites or lets die. */
    private int firstSlotLost = Integer.MAX_VALUE;

    private record TryBlock(Label start, Label end, Label handler) {}

    TapWriter(MethodVisitor next, Tap tap, Method hook) {
        super(Opcodes.ASM9, next);
        this.tap = tap;
        this.hook = hook;
    }

    /** How many instructions of the method were tapped. */
    int places() {
        return places;
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
        if (type != null) {
            tryBlocks.add(new TryBlock(start, end, handler));
        }
        super.visitTryCatchBlock(start, end, handler, type);
    }

    @Override
    public void visitLabel(Label label) {
        passed.add(label);
        atHandler |= handlers.remove(label);
        super.visitLabel(label);
    }

    @Override
    public void visitFrame(int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
        int live = 0;
        while (live < localCount && !Opcodes.TOP.equals(locals[live])) {
            live++;
        }
        firstSlotLost = Math.min(firstSlotLost, live);
        super.visitFrame(type, localCount, locals, stackCount, stack);
        if (atHandler) {
            atHandler = false;
            callHook(true);
        }
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
        if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) {
            firstSlotLost = Math.min(firstSlotLost, slot);
        }
        super.visitVarInsn(opcode, slot);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        boolean tapped = Signatures.matches(tap.target(), Signatures.of(owner, name, descriptor));
        if (tapped && tap.place() == Tap.Place.BEFORE_CALL) {
            places++;
            callHook(true);
        }
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        if (tapped && tap.place() == Tap.Place.AFTER_CALL) {
            places++;
            callHook(!descriptor.endsWith("V"));
        } else if (tapped && tap.place() == Tap.Place.WHEN_THROWN) {
            findHandlers();
        }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        super.visitFieldInsn(opcode, owner, name, descriptor);
        if (opcode == Opcodes.PUTFIELD && tap.target().equals(Signatures.of(owner, name, descriptor))) {
            places++;
            callHook(false);
        }
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        // An optimizer that reuses a parameter's slot would make the tap fail verification, and with it the class.
        if (slotsRead > firstSlotLost || atHandler || !handlers.isEmpty()) {
            throw new UnknownShapeException("the code around " + tap.target() + " is laid out in an unknown way");
        }
        super.visitMaxs(maxStack + slotsRead + Math.min(places, 1), maxLocals);
    }

    /** A class file lists an inner {@code try} before those around it. */
    private void findHandlers() {
        TryBlock innermost = null;
        for (TryBlock block : tryBlocks) {
            if (innermost == null && passed.contains(block.start()) && !passed.contains(block.end())) {
                innermost = block;
                places++;
            }
            if (innermost != null
                    && block.start().equals(innermost.start())
                    && block.end().equals(innermost.end())) {
                handlers.add(block.handler());
            }
        }
    }

    private void callHook(boolean hasValue) {
        if (hasValue && hook.getReturnType() == void.class) {
            super.visitInsn(Opcodes.DUP);
        }
        Type[] parameters = Type.getArgumentTypes(hook);
        int first = hasValue ? 1 : 0;
        slotsRead = parameters.length - first;
        for (int slot = 0; slot < slotsRead; slot++) {
            super.visitVarInsn(parameters[first + slot].getOpcode(Opcodes.ILOAD), slot);
        }
        String owner = Type.getInternalName(hook.getDeclaringClass());
        super.visitMethodInsn(Opcodes.INVOKESTATIC, owner, hook.getName(), Type.getMethodDescriptor(hook), false);
    }
}
