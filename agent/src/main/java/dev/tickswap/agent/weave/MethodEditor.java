package dev.tickswap.agent.weave;

import dev.tickswap.agent.weave.Edit.Place;
import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Finds the places in one method that edits name. */
final class MethodEditor extends MethodVisitor {
    /** More than any edit puts on the stack. */
    private static final int EXTRA_STACK = 8;

    private final List<Edit> edits;
    private final Set<Edit> applied;
    private final StepWriter writer;
    private final String owner;
    private final Label body = new Label();
    /** Null unless an edit is at a {@code catch} clause. */
    private @Nullable TryRanges ranges;
    /** The calls that the clause guards whose first instruction comes next. */
    private List<String> guarded = List.of();

    private boolean pastFirstMonitor;

    MethodEditor(MethodVisitor code, String owner, List<Edit> edits, Set<Edit> applied, StepWriter writer) {
        super(Opcodes.ASM9, code);
        this.edits = edits;
        this.applied = applied;
        this.writer = writer;
        this.owner = owner;
        if (has(Place.CATCH)) {
            ranges = new TryRanges();
        }
    }

    @Override
    public void visitCode() {
        super.visitCode();
        apply(Place.ENTRY, "");
        super.visitLabel(body);
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
        super.visitTryCatchBlock(start, end, handler, type);
        if (ranges != null) {
            ranges.add(start, end, handler, type);
        }
    }

    @Override
    public void visitLabel(Label label) {
        super.visitLabel(label);
        if (ranges != null) {
            guarded = ranges.reach(label);
        }
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
        // A clause begins by storing its throwable, and its stack map frame has been written by then.
        if (opcode == Opcodes.ASTORE && !guarded.isEmpty()) {
            for (String callee : Set.copyOf(guarded)) {
                apply(Place.CATCH, callee);
            }
        }
        guarded = List.of();
        super.visitVarInsn(opcode, slot);
    }

    @Override
    public void visitInsn(int opcode) {
        guarded = List.of();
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
        if (ranges != null) {
            ranges.call(name);
        }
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
        if (has(Place.ESCAPE)) {
            writeEscape();
        }
        super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
    }

    /** Wraps the body in a handler. It comes last in the table, so the method's own handlers go first. */
    private void writeEscape() {
        Label handler = new Label();
        super.visitTryCatchBlock(body, handler, handler, null);
        super.visitLabel(handler);
        super.visitFrame(Opcodes.F_FULL, 1, new Object[] {owner}, 1, new Object[] {"java/lang/Throwable"});
        apply(Place.ESCAPE, "");
        super.visitInsn(Opcodes.ATHROW);
    }

    private boolean has(Place place) {
        for (Edit edit : edits) {
            if (edit.place() == place) {
                return true;
            }
        }
        return false;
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
