package dev.tickswap.agent.weave;

import dev.tickswap.agent.weave.Edit.Place;
import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Finds the places in one method that edits name. */
final class MethodEditor extends MethodVisitor {
    /** More than any edit puts on the stack. */
    private static final int EXTRA_STACK = 8;

    private final List<Edit> edits;
    private final Set<Edit> applied;
    private final StepWriter writer;
    private boolean pastFirstMonitor;

    MethodEditor(MethodVisitor code, List<Edit> edits, Set<Edit> applied, StepWriter writer) {
        super(Opcodes.ASM9, code);
        this.edits = edits;
        this.applied = applied;
        this.writer = writer;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        apply(Place.ENTRY, "");
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            apply(Place.RETURN, "");
        } else if (opcode == Opcodes.ATHROW) {
            apply(Place.THROW, "");
        } else if (opcode == Opcodes.MONITORENTER && !pastFirstMonitor) {
            pastFirstMonitor = true;
            apply(Place.FIRST_MONITOR, "");
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        apply(Place.BEFORE_CALL, name);
        if (!apply(Place.INSTEAD_OF_CALL, name)) {
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        }
        apply(Place.AFTER_CALL, name);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (opcode == Opcodes.PUTFIELD) {
            apply(Place.BEFORE_PUT, name);
        }
        super.visitFieldInsn(opcode, owner, name, descriptor);
        if (opcode == Opcodes.GETFIELD) {
            apply(Place.AFTER_GET, name);
        }
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        writer.writeTails();
        super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
    }

    private boolean apply(Place place, String member) {
        boolean any = false;
        for (Edit edit : edits) {
            if (edit.place() == place && edit.member().equals(member)) {
                applied.add(edit);
                any = true;
                for (Step step : edit.steps()) {
                    writer.write(step);
                }
            }
        }
        return any;
    }
}
