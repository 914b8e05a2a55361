package dev.tickswap.agent.weave;

import java.util.LinkedHashMap;
import java.util.Map;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Turns steps into one method's bytecode. Steps add no local, and branch only at the entry or to a block after the method's end that needs no local but the arguments. So the method's stack map frames stay right as they are, whatever another agent has done to it.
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
    private final Map<Label, Step> tails = new LinkedHashMap<>();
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
            case FIELD, FIRST_CELL -> {
                code.visitVarInsn(Opcodes.ALOAD, 0);
                code.visitFieldInsn(Opcodes.GETFIELD, owner, step.name(), step.descriptor());
                if (step.kind() == Step.Kind.FIRST_CELL) {
                    code.visitInsn(Opcodes.ICONST_0);
                    code.visitInsn(Opcodes.AALOAD);
                }
            }
            case HOOK -> bridge.call(code, step.name());
            case IF -> code.visitJumpInsn(Opcodes.IFEQ, otherwise);
            case RETURN -> {
                returnOrGoOn();
                code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
                // The body may start with a frame of its own, and two cannot share an offset.
                code.visitInsn(Opcodes.NOP);
            }
            case DIVERT -> {
                jumpToTail(Opcodes.IFNONNULL, step);
                code.visitInsn(Opcodes.POP);
            }
            case IF_TRUE -> jumpToTail(Opcodes.IFNE, step);
        }
    }

    /** Writes the blocks that steps have jumped to. Call it after the method's own code. */
    void writeTails() {
        for (Map.Entry<Label, Step> tail : tails.entrySet()) {
            if (tail.getValue().kind() == Step.Kind.DIVERT) {
                divert(tail.getKey());
            } else {
                callAndReturnTrue(tail.getKey(), tail.getValue().name());
            }
        }
    }

    private void jumpToTail(int condition, Step step) {
        Label tail = new Label();
        tails.put(tail, step);
        code.visitInsn(Opcodes.DUP);
        code.visitJumpInsn(condition, tail);
    }

    private void startTail(Label tail, Object onStack) {
        Type[] arguments = Type.getArgumentTypes(descriptor);
        Object[] locals = new Object[arguments.length + 1];
        locals[0] = owner;
        for (int index = 0; index < arguments.length; index++) {
            Type type = arguments[index];
            locals[index + 1] = type.getSort() >= Type.ARRAY
                    ? type.getInternalName()
                    : type.getSort() == Type.LONG ? Opcodes.LONG : Opcodes.INTEGER;
        }
        code.visitLabel(tail);
        code.visitFrame(Opcodes.F_FULL, locals.length, locals, 1, new Object[] {onStack});
    }

    private void callAndReturnTrue(Label tail, String hook) {
        Label barrier = new Label();
        code.visitTryCatchBlock(tail, barrier, barrier, null);
        startTail(tail, Opcodes.INTEGER);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        bridge.call(code, hook);
        code.visitInsn(Opcodes.IRETURN);
        startTail(barrier, "java/lang/Throwable");
        bridge.countLoss(code);
        code.visitInsn(Opcodes.ICONST_1);
        code.visitInsn(Opcodes.IRETURN);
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

    private void divert(Label tail) {
        startTail(tail, QUEUE);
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
        code.visitInsn(result.getOpcode(Opcodes.IRETURN));
    }

    private void returnOrGoOn() {
        code.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
        code.visitLabel(otherwise);
        otherwise = new Label();
    }
}
