package dev.tickswap.agent.weave;

import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Turns steps into one method's bytecode. Steps add no local and branch only at the entry, so the method's stack map
 * frames stay right as they are, whatever another agent has done to it.
 */
final class StepWriter {
    private static final String QUEUE = "java/util/concurrent/BlockingQueue";
    private static final Type OBJECT = Type.getObjectType("java/lang/Object");

    private final MethodVisitor code;
    private final Bridge bridge;
    private final String owner;
    private final String name;
    private final String descriptor;
    private final boolean isStatic;
    private Label otherwise = new Label();

    StepWriter(MethodVisitor code, Bridge bridge, String owner, String name, String descriptor, boolean isStatic) {
        this.code = code;
        this.bridge = bridge;
        this.owner = owner;
        this.name = name;
        this.descriptor = descriptor;
        this.isStatic = isStatic;
    }

    void write(Step step) {
        switch (step.kind()) {
            case INSTRUCTION -> code.visitInsn(step.number());
            case ARGUMENT -> loadArgument(step.number());
            case LOCAL -> code.visitVarInsn(Opcodes.ALOAD, step.number());
            case FIELD -> {
                code.visitVarInsn(Opcodes.ALOAD, 0);
                code.visitFieldInsn(Opcodes.GETFIELD, owner, step.name(), step.descriptor());
            }
            case HOOK -> bridge.call(code, step.name());
            case IF -> code.visitJumpInsn(Opcodes.IFEQ, otherwise);
            case RETURN -> {
                returnOrGoOn();
                code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
                // The body may start with a frame of its own, and two cannot share an offset.
                code.visitInsn(Opcodes.NOP);
            }
            case DIVERT -> divert();
        }
    }

    private void loadArgument(int index) {
        Type[] arguments = Type.getArgumentTypes(descriptor);
        int wanted = Math.floorMod(index, arguments.length);
        int slot = isStatic ? 0 : 1;
        for (int before = 0; before < wanted; before++) {
            slot += arguments[before].getSize();
        }
        code.visitVarInsn(arguments[wanted].getOpcode(Opcodes.ILOAD), slot);
    }

    private void divert() {
        code.visitInsn(Opcodes.DUP);
        code.visitJumpInsn(Opcodes.IFNULL, otherwise);
        Bridge.loadArguments(code, descriptor, 1);
        // The interface has Object wherever the JDK's queue has a kind of task.
        Type result = Type.getReturnType(descriptor);
        boolean returnsTask = result.getDescriptor().contains("Runnable");
        String erased = Type.getMethodDescriptor(returnsTask ? OBJECT : result, Type.getArgumentTypes(descriptor))
                .replace("java/lang/Runnable", "java/lang/Object");
        code.visitMethodInsn(Opcodes.INVOKEINTERFACE, QUEUE, name, erased, true);
        if (returnsTask) {
            code.visitTypeInsn(Opcodes.CHECKCAST, result.getInternalName());
        }
        returnOrGoOn();
        code.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {QUEUE});
        code.visitInsn(Opcodes.POP);
    }

    private void returnOrGoOn() {
        code.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
        code.visitLabel(otherwise);
        otherwise = new Label();
    }
}
