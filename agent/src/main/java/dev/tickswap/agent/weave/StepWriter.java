package dev.tickswap.agent.weave;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Turns steps into one method's bytecode. Steps branch only at the entry, or to a block after the method's end that needs
 * no local but the arguments. So no type is ever computed, and no class is loaded to compute one.
 */
final class StepWriter {
    private static final String QUEUE = "java/util/concurrent/BlockingQueue";
    private static final Type OBJECT = Type.getObjectType("java/lang/Object");

    private final Locals code;
    private final Bridge bridge;
    private final ClassEditor owner;
    private final String name;
    private final String descriptor;
    private final Map<Label, Step> tails = new LinkedHashMap<>();
    private Label otherwise = new Label();

    StepWriter(Locals code, Bridge bridge, ClassEditor owner, String name, String descriptor) {
        this.code = code;
        this.bridge = bridge;
        this.owner = owner;
        this.name = name;
        this.descriptor = descriptor;
    }

    void write(Step step) {
        switch (step.kind()) {
            case INSTRUCTION -> code.visitInsn(step.number());
            case ARGUMENT -> code.loadArgument(step.number());
            case THIS -> code.loadThis();
            case KEEP -> code.keep(owner.firstFreeSlot(name, descriptor));
            case KEPT -> code.loadKept();
            case FIELD, FIRST_CELL -> {
                code.loadThis();
                owner.getField(code, step.name());
                if (step.kind() == Step.Kind.FIRST_CELL) {
                    code.visitInsn(Opcodes.ICONST_0);
                    code.visitInsn(Opcodes.AALOAD);
                }
            }
            case HOOK -> bridge.call(code, step.name());
            case IF -> code.visitJumpInsn(Opcodes.IFEQ, otherwise);
            case RETURN -> {
                returnOrGoOn();
                code.frame();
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

    /** Whether these steps can take the place of a call, also in a frame that outlives the agent. */
    boolean canReplaceACall(List<Step> steps) {
        for (Step step : steps) {
            if (step.kind() == Step.Kind.HOOK && bridge.replacesACall(step.name())) {
                return true;
            }
        }
        return false;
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
        code.visitLabel(tail);
        code.frame(onStack);
    }

    private void callAndReturnTrue(Label tail, String hook) {
        Label barrier = new Label();
        code.visitTryCatchBlock(tail, barrier, barrier, null);
        startTail(tail, Opcodes.INTEGER);
        code.loadThis();
        bridge.call(code, hook);
        code.visitInsn(Opcodes.IRETURN);
        startTail(barrier, "java/lang/Throwable");
        bridge.countLoss(code);
        code.visitInsn(Opcodes.ICONST_1);
        code.visitInsn(Opcodes.IRETURN);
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
